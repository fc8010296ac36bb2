package cli

func resumeCommands() []command {
	return []command{
		{name: "resume", help: "Say whether a handoff may be picked up, and what to do first.", grammar: func() runner { return &resumeCommand{} }, recover: exitOnRefusal},
		{name: "list", help: "List handoffs by state, with owner, time and next step.", grammar: func() runner { return &listCommand{} }},
		{name: "new", help: "Write or update a record, or print a starting file in another dialect.", grammar: func() runner { return &newCommand{} }, recover: exitOnRefusal},
		{name: "complete", help: "Close a record as completed.", grammar: func() runner { return &completeCommand{} }, recover: exitOnRefusal},
		{name: "supersede", help: "Close a record in favour of another.", grammar: func() runner { return &supersedeCommand{} }, recover: exitOnRefusal},
	}
}
