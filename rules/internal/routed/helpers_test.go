package routed

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// marked puts a finding's mark around the first occurrence of a part.
func marked(text, part string) string { return swap(text, part, "«"+part+"»") }

func swap(text, old, replacement string) string {
	if !strings.Contains(text, old) {
		panic("the test's text has no " + old)
	}
	return strings.Replace(text, old, replacement, 1)
}

// front returns a frontmatter with a reason and the given lines.
func front(lines ...string) string {
	return "---\nreason: The turn is over\n" + strings.Join(lines, "\n") + "\n" + body
}

func options(settings ...string) engine.Given { return engine.Given{Options: settings} }

func after(previous string) engine.Given { return engine.Given{Previous: previous} }

type c = ruletest.Case
