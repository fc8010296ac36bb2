package cli

func customCommands() []command {
	return []command{
		{name: "new-rule", help: "Write a scripted rule, with a passing and a failing fixture.", grammar: func() runner { return &newRuleCommand{} }},
		{name: "test", help: "Run the fixtures of a project's own rules.", grammar: func() runner { return &testCommand{} }},
	}
}
