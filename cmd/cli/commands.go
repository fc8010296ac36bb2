package cli

import "slices"

// command is a row of the program's grammar.
type command struct {
	name, help string
	// group is its heading in the help. A command without one is hidden.
	group string
	// grammar points to a kong struct that has a method Run, or has subcommands with one.
	grammar any
}

const defaultCommand = "check"

// commands lists the commands in the order of the help.
func commands() []command {
	const (
		everyday     = "Every day"
		records      = "Records, routes and task lists"
		rules        = "Rules and settings"
		integrations = "Agents, editors and CI"
		about        = "About the program"
	)
	return []command{
		{"check", "Lint files, folders or standard input (the default command).", everyday, &checkCommand{}},
		{"resume", "Say whether a handoff may be picked up, and what to do first.", everyday, &resumeCommand{}},
		{"tick", "Tick steps of a Markdown handoff, by their numbers.", everyday, &tickCommand{}},
		{"complete", "Close a Markdown handoff or a record as completed.", everyday, &completeCommand{}},
		{"list", "List handoffs by state, with owner, time and next step.", everyday, &listCommand{}},
		{"new", "Write or update a record, or print a starting file.", everyday, &newCommand{}},
		{"show", "Show what the linter understood of a file.", everyday, &showCommand{}},

		{"supersede", "Close a record in favour of another.", records, &supersedeCommand{}},
		{"route", "Say which role a routed handoff goes to.", records, &routeCommand{}},
		{"tasks", "List, sync, run and hand over a Claude Code task list.", records, &tasksCommand{}},

		{"rules", "List the rules, and how each is set.", rules, &rulesCommand{}},
		{"explain", "Explain a rule, with a bad and a good example.", rules, &explainCommand{}},
		{"config", "Print the settings in force, and where each came from.", rules, &configCommand{}},
		{"new-rule", "Write a scripted rule, with a passing and a failing fixture.", rules, &newRuleCommand{}},
		{"test", "Run the fixtures of a project's own rules.", rules, &testCommand{}},

		{"init", "Write a configuration, and set up agent hooks, CI or pre-commit.", integrations, &initCommand{}},
		{"hook", "Answer an event of a coding agent. Always exits 0.", integrations, &hookCommand{}},
		{"mcp", "Offer check, resume, list and explain to an agent.", integrations, &mcpCommand{}},
		{"lsp", "Be a language server for an editor.", integrations, &lspCommand{}},
		{"pre-commit", "Like check, but skip the named files that are no handoffs.", integrations, &preCommitCommand{}},

		{"help", "Describe a command and its flags, as COMMAND --help does.", about, &helpCommand{}},
		{"version", "Print the version.", about, &versionCommand{}},
		{"completion", "Print the completions for bash, zsh or fish.", about, &completionCommand{}},
		{"__complete", "Offer the words that may end a line. The completions call it.", "", &candidatesCommand{}},
	}
}

// commandOf returns the command that a command line's first word names, or else the default one.
// A file that is called help or version is checked.
func commandOf(args []string) command {
	all, name := commands(), defaultCommand
	if len(args) > 0 {
		name = args[0]
	}
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	if i < 0 || (name == "help" || name == "version") && exists(name) {
		return commandOf(nil)
	}
	return all[i]
}

// commandNames leaves out the hidden commands.
func commandNames() []string {
	var names []string
	for _, c := range commands() {
		if c.group != "" {
			names = append(names, c.name)
		}
	}
	return names
}
