package routed

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var thinBody = &engine.Rule{
	Code:     "thin_body",
	Summary:  "The body gives the next role something to work from",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `The next role starts with no memory of this turn, and the frontmatter only says whose turn it is. The body says
what happened and what to do. A work packet also has an objective, its context and the expected next route.`,
	Example: engine.Example{
		Bad:  asking + "reason: Plan the next epic\n" + body + "# Handoff\n",
		Good: asking + "reason: Plan the next epic\n" + body + "# Handoff\n\n" + request,
	},
	Check: func(pass *engine.Pass) {
		route, front := pass.Handoff.Route, pass.File.Frontmatter
		block := route.WorkPacket
		if route.NeedsWorkPacket() && block != nil {
			lacking := slices.DeleteFunc([]string{handoff.PacketObjective, handoff.PacketContext, handoff.ExpectedRoute},
				func(label string) bool { return block.Get(label).Stated() })
			if len(lacking) > 0 {
				pass.Report(block.Node, `the work packet gives no %s; add each as a bullet, as in "- **%s:** ..."`,
					prose.List(lacking, "or"), lacking[0])
			}
			return
		}
		// Where the frontmatter or a whole block is missing, that is the thing to write.
		lacksFrontmatter := front == nil || front.Unclosed
		needsBlock := route.NeedsWorkPacket() || route.NeedsEvidence()
		if !lacksFrontmatter && !needsBlock && !saysSomething(pass.File) {
			pass.Report(nil, "the body gives the next role nothing to work from; say what happened, and what to do now")
		}
	},
}

func saysSomething(file *tree.File) bool {
	const leastWords = 3
	words := 0
	for node := range file.Root.All() {
		if node.Kind >= tree.Paragraph && node.Kind != tree.Comment {
			words += len(prose.Words(node.Statement()))
			if words >= leastWords {
				return true
			}
		}
	}
	return false
}
