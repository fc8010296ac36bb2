package cli

import "slices"

// runner is a kong grammar.
type runner interface{ Run(*app) error }

type command struct {
	name, help string
	grammar    func() runner
	// recover, if set, takes the command's errors in place of the usual message and exit code 2.
	recover func(*app, error) error
}

// commands lists the commands, the default one first.
func commands() []command {
	return slices.Concat([]command{
		{name: "check", help: "Lint files, folders or standard input (the default command).", grammar: func() runner { return &checkCommand{} }},
		{name: "show", help: "Show what the linter understood of a file.", grammar: func() runner { return &showCommand{} }},
		{name: "rules", help: "List the rules, and how each is set.", grammar: func() runner { return &rulesCommand{} }},
		{name: "explain", help: "Explain a rule, with a bad and a good example.", grammar: func() runner { return &explainCommand{} }},
		{name: "config", help: "Print the settings in force, and where each came from.", grammar: func() runner { return &configCommand{} }},
	}, customCommands(), routeCommands(), resumeCommands(), taskCommands(), integrationCommands())
}
