package cli

func resumeCommands() []command { return nil }
