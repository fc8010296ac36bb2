package cli

func taskCommands() []command {
	return []command{{name: "tasks", help: "List, sync, run and hand over a Claude Code task list.", grammar: func() runner { return &tasksCommand{} }}}
}
