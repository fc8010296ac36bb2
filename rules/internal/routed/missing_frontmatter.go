package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

var missingFrontmatter = &engine.Rule{
	Code:     "missing_frontmatter",
	Summary:  "A routed handoff opens with its frontmatter",
	Tags:     []string{tag.Schema},
	Dialects: onlyRouted,
	Why: `The dispatcher reads the route from YAML between two lines of three dashes, the first of which is
the very first line of the file. It allows not even a blank line above. Where the body names the next role,
` + "`handofflint route FILE --write`" + ` adds the frontmatter.`,
	Example: engine.Example{Bad: "\n" + assignment, Good: assignment},
	Check: func(pass *engine.Pass) {
		front, mangled := pass.File.Frontmatter, pass.Handoff.Route.Mangled
		switch {
		case mangled.Stated():
			pass.Emit(engine.Diagnostic{Node: mangled.Node, IsFault: front != nil && front.Unclosed, Message: mangled.Text})
		case front == nil:
			pass.Report(nil, "there is no frontmatter; "+
				"start the file with a line of ---, then next_agent, producer and reason, then another line of ---")
		case front.Unclosed:
			pass.Emit(engine.Diagnostic{Node: front, IsFault: true, Message: "the frontmatter is never closed; end it with a line of ---"})
		case front.Range.Start > 0:
			pass.Report(front, "the dispatcher sees frontmatter only on the very first line; remove what stands above it")
		}
	},
}
