package cli

func routeCommands() []command {
	return []command{{name: "route", help: "Say which role a routed handoff goes to, and derive a missing route.", grammar: func() runner { return &routeCommand{} }}}
}
