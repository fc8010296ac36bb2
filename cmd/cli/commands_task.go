package cli

func taskCommands() []command { return nil }
