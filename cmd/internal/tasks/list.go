package tasks

import (
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/report"
)

type listed struct {
	ID      string       `json:"id"`
	Subject string       `json:"subject"`
	Status  store.Status `json:"status"`
	Kind    store.Kind   `json:"kind"`
	Ready   bool         `json:"ready"`
	Reason  string       `json:"reason"`
}

// Show prints which tasks an agent can start, and why it cannot start the others.
func (s *Session) Show(agent string, asJSON bool) error {
	tasks, err := s.List.Read()
	if err != nil {
		return err
	}
	rows := make([]listed, len(tasks))
	var ready, skipped []string
	for i, task := range tasks {
		reason := tasks.Obstacle(task, agent)
		rows[i] = listed{task.ID, task.Subject, task.Status, task.Kind, reason == "", reason}
		if reason == "" {
			ready = append(ready, title(task))
		} else {
			skipped = append(skipped, title(task)+" ("+reason+")")
		}
	}
	if asJSON {
		return report.EncodeJSON(s.Out, map[string][]listed{"tasks": rows})
	}
	var out page
	group := func(heading string, lines []string) {
		out.linef("%s (%d)", heading, len(lines))
		for _, line := range lines {
			out.linef("  %s", line)
		}
	}
	group("Ready", ready)
	out.linef("")
	group("Skipped", skipped)
	return s.print(&out)
}
