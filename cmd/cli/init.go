package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/setup"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/report"
)

type initCommand struct {
	Claude    bool   `help:"Add the hooks to .claude/settings.json."`
	Codex     bool   `help:"Add the hooks to .codex/hooks.json."`
	Gemini    bool   `help:"Add the hooks to .gemini/settings.json."`
	Copilot   bool   `help:"Add the hooks to .github/hooks/handofflint.json."`
	Cursor    bool   `help:"Add the hooks to .cursor/hooks.json."`
	AgentsMD  bool   `help:"Add a few lines to AGENTS.md that teach agents to keep a handoff true." name:"agents-md"`
	Records   string `help:"Make the folder of records, and declare it in the configuration." placeholder:"DIR"`
	GitHub    bool   `help:"Write a GitHub workflow." name:"github"`
	GitLab    bool   `help:"Write a GitLab job." name:"gitlab"`
	PreCommit bool   `help:"Write .pre-commit-config.yaml."`
	Source    string `help:"The git URL of your clone of handofflint, for CI and pre-commit to build. Without it they expect handofflint on the PATH." placeholder:"URL"`
	Revision  string `help:"The tag or commit of --source to build (default: its default branch)." placeholder:"REF"`
}

func (c *initCommand) Run(a *app) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	root, ok := repo.Root(here)
	if !ok {
		root = here
	}
	request := setup.Request{
		Clients:  map[string]bool{"claude": c.Claude, "codex": c.Codex, "gemini": c.Gemini, "copilot": c.Copilot, "cursor": c.Cursor},
		AgentsMD: c.AgentsMD, GitHub: c.GitHub, GitLab: c.GitLab, PreCommit: c.PreCommit, Source: c.Source, Revision: c.Revision,
	}
	if c.Records != "" {
		request.Records, err = filepath.Abs(c.Records)
		if err != nil {
			return err
		}
	}
	steps, err := setup.Plan(root, a.name, request)
	if err != nil {
		return err
	}
	if root != here {
		fmt.Fprintf(a.stdout, "In %s:\n", report.Plain(root))
	}
	var failures []error
	for _, step := range steps {
		did, err := step.Take()
		if err != nil {
			failures = append(failures, err)
			continue
		}
		fmt.Fprintln(a.stdout, did, step.File)
		for line := range strings.Lines(step.Advice) {
			fmt.Fprintln(a.stdout, "   ", strings.TrimSuffix(line, "\n"))
		}
	}
	return errors.Join(failures...)
}
