package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// in returns a case in a repository with the source file, after the given git commands.
func in(text string, git ...string) ruletest.Case {
	return ruletest.Case{Text: text, Given: engine.Given{Files: sourceFile, Git: git}}
}

// writing returns a case whose source is committed, and whose handoff is still being written.
func writing(text string, git ...string) ruletest.Case {
	return in(text, append([]string{"commit --allow-empty -m start", "add src", "commit -m export"}, git...)...)
}

func saying(c ruletest.Case, parts ...string) ruletest.Case {
	c.Says = parts
	return c
}
