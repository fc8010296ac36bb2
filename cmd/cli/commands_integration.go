package cli

func integrationCommands() []command { return nil }
