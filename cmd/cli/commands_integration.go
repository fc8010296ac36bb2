package cli

func integrationCommands() []command {
	return []command{
		{name: "init", help: "Write a configuration, and set up agent hooks, CI or pre-commit.", grammar: func() runner { return &initCommand{} }},
		{name: "hook", help: "Answer an event of Claude Code or Codex. Always exits 0.", grammar: func() runner { return &hookCommand{} }, recover: excuseHook},
		{name: "pre-commit", help: "Like check, but skip the named files that are no handoffs.", grammar: func() runner { return &preCommitCommand{} }},
		{name: "completion", help: "Print the completions for bash, zsh or fish.", grammar: func() runner { return &completionCommand{} }},
	}
}
