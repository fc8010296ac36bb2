package cli

func routeCommands() []command { return nil }
