package cli

func customCommands() []command { return nil }
