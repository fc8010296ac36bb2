package cli

import "slices"

// runner is a kong grammar.
type runner interface{ Run(*app) error }

type command struct {
	name, help string
	grammar    func() runner
	// recover, if set, takes the command's errors in place of the usual message and exit code 2.
	recover func(*app, error) error
	// server marks a command that is meant only with --stdio. Without it, the name is a path to check.
	server bool
}

// isMeantBy reports whether a command line, which is not empty, asks for this command.
func (c command) isMeantBy(args []string) bool {
	if args[0] != c.name {
		return false
	}
	if !c.server {
		return true
	}
	for _, arg := range args[1:] {
		if arg == "--" {
			break
		}
		if slices.Contains([]string{"--stdio", "--help", "-h"}, arg) {
			return true
		}
	}
	return false
}

// commands lists the commands, the default one first.
func commands() []command {
	return []command{
		{
			name:    "check",
			help:    "Lint files, folders or standard input (the default command).",
			grammar: func() runner { return &checkCommand{} },
		},
		{
			name:    "show",
			help:    "Show what the linter understood of a file.",
			grammar: func() runner { return &showCommand{} },
		},
		{
			name:    "rules",
			help:    "List the rules, and how each is set.",
			grammar: func() runner { return &rulesCommand{} },
		},
		{
			name:    "explain",
			help:    "Explain a rule, with a bad and a good example.",
			grammar: func() runner { return &explainCommand{} },
		},
		{
			name:    "config",
			help:    "Print the settings in force, and where each came from.",
			grammar: func() runner { return &configCommand{} },
		},
		{
			name:    "new-rule",
			help:    "Write a scripted rule, with a passing and a failing fixture.",
			grammar: func() runner { return &newRuleCommand{} },
		},
		{
			name:    "test",
			help:    "Run the fixtures of a project's own rules.",
			grammar: func() runner { return &testCommand{} },
		},
		{
			name:    "route",
			help:    "Say which role a routed handoff goes to, and derive a missing route.",
			grammar: func() runner { return &routeCommand{} },
		},
		{
			name:    "resume",
			help:    "Say whether a handoff may be picked up, and what to do first.",
			grammar: func() runner { return &resumeCommand{} },
			recover: exitOnRefusal,
		},
		{
			name:    "list",
			help:    "List handoffs by state, with owner, time and next step.",
			grammar: func() runner { return &listCommand{} },
		},
		{
			name:    "new",
			help:    "Write or update a record, or print a starting file in another dialect.",
			grammar: func() runner { return &newCommand{} },
			recover: exitOnRefusal,
		},
		{
			name:    "complete",
			help:    "Close a record as completed.",
			grammar: func() runner { return &completeCommand{} },
			recover: exitOnRefusal,
		},
		{
			name:    "supersede",
			help:    "Close a record in favour of another.",
			grammar: func() runner { return &supersedeCommand{} },
			recover: exitOnRefusal,
		},
		{
			name:    "tasks",
			help:    "List, sync, run and hand over a Claude Code task list.",
			grammar: func() runner { return &tasksCommand{} },
		},
		{
			name:    "init",
			help:    "Write a configuration, and set up agent hooks, CI or pre-commit.",
			grammar: func() runner { return &initCommand{} },
		},
		{
			name:    "hook",
			help:    "Answer an event of Claude Code or Codex. Always exits 0.",
			grammar: func() runner { return &hookCommand{} },
			recover: excuseHook,
		},
		{
			name:    "lsp",
			help:    "With --stdio, be a language server for an editor.",
			grammar: func() runner { return &lspCommand{} },
			server:  true,
		},
		{
			name:    "mcp",
			help:    "With --stdio, offer check, resume, list and explain to an agent.",
			grammar: func() runner { return &mcpCommand{} },
			server:  true,
		},
		{
			name:    "pre-commit",
			help:    "Like check, but skip the named files that are no handoffs.",
			grammar: func() runner { return &preCommitCommand{} },
		},
		{
			name:    "completion",
			help:    "Print the completions for bash, zsh or fish.",
			grammar: func() runner { return &completionCommand{} },
		},
	}
}
