package routed

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var bodyConflict = &engine.Rule{
	Code:     "body_conflict",
	Summary:  "The body tells of the same route as the frontmatter",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `The dispatcher goes by the frontmatter, and the next role by the body. Where the body names another author, status
or close type, or gives the next step only to other roles, one of the two is left over from an earlier turn.`,
	Example: engine.Example{
		Bad:  approval + "## Next Step\n\n- **backend:** Start on the refunds\n",
		Good: approval + "## Next Step\n\n- **planner:** Assign the refunds\n",
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		// The validator puts its frontmatter on a body that another role wrote.
		if !route.Protocol.Knows(route.Move()) || refusalOf(route) != nil || producerPlays(route, handoff.Validator) {
			return
		}
		said := route.Signals(pass.File)
		checkAuthor(pass, route, said.Author)
		checkTitle(pass, route)
		checkRepeatedKeys(pass, route)
		// What is to follow the user's answer may well be for another role.
		if route.Next.Text != handoff.User || !isStuck(route) && !said.Escalates {
			checkAddressed(pass, route, said.Next)
		}
		// Any other handoff only carries an earlier assignment along.
		if route.Protocol.Role(route.Next.Text).Implementer {
			checkAddressed(pass, route, said.Assigned)
		}
	},
}

// isInHead reports a node that stands under the body's first heading, or under none. Later sections may tell of other turns.
func isInHead(node *tree.Node) bool {
	for ; node.Parent != nil; node = node.Parent {
		if node.Kind == tree.Section && node.Level > 1 {
			first := slices.IndexFunc(node.Parent.Children, func(child *tree.Node) bool { return child.Kind == tree.Section })
			return node.Parent.Parent == nil && node.Parent.Children[first] == node
		}
	}
	return true
}

func checkAuthor(pass *engine.Pass, route *handoff.Route, author handoff.Value) {
	if !author.Stated() || author.Text == route.Producer.Text || !isInHead(author.Node) {
		return
	}
	namesAssignee := route.NeedsWorkPacket() && author.Text == route.Next.Text
	namesSource := strings.EqualFold(author.Node.Key, "from") && len(prose.Words(author.Node.Text)) > 1 // "From: user reports"
	if !namesAssignee && !namesSource {
		pass.Report(author.Node, "this names %s as the author, but the producer is %s; write the role that took this turn in both",
			author.Text, route.Producer.Text)
	}
}

// checkTitle finds one implementer's handback under another's title, such as "Frontend Handback".
func checkTitle(pass *engine.Pass, route *handoff.Route) {
	title := pass.Handoff.Title
	role, _, isHandback := strings.Cut(strings.ToLower(title.Text), " handback")
	if isHandback && route.FromImplementer() && route.Protocol.Role(role).Implementer && role != route.Producer.Text {
		pass.Report(title.Node, "the title calls this the handback of %s, but the producer is %s; write the role that took this turn in both",
			role, route.Producer.Text)
	}
}

func checkAddressed(pass *engine.Pass, route *handoff.Route, named []handoff.Value) {
	// "Next, the frontend will need a flag" is an outlook, and gives nobody the turn.
	isOutlook := func(role handoff.Value) bool { return strings.HasPrefix(role.Node.Text, "Next,") }
	named = slices.DeleteFunc(slices.Clone(named), isOutlook)
	isNext := func(role handoff.Value) bool { return role.Text == route.Next.Text }
	if len(named) > 0 && !slices.ContainsFunc(named, isNext) {
		pass.Report(named[0].Node, "this gives the next step to %s, but next_agent is %s; say what %[2]s is to do, or change next_agent",
			named[0].Text, route.Next.Text)
	}
}

// checkRepeatedKeys compares lines such as "**Status:** verified_fail" and "**Close Type:** EPIC-CLOSE" with their keys.
func checkRepeatedKeys(pass *engine.Pass, route *handoff.Route) {
	compare := func(line *tree.Node, key string, own handoff.Value, values []string) {
		if !own.Stated() || !slices.Equal(prose.Words(line.Key), prose.Words(strings.ReplaceAll(key, "_", " "))) {
			return
		}
		text := strings.ToLower(strings.TrimLeft(line.Text, "`*_"))
		at := slices.IndexFunc(values, func(value string) bool { return strings.HasPrefix(text, value) })
		if at >= 0 && values[at] != own.Text && isInHead(line) {
			pass.Report(line, "this says %s, but %s is %s; make the frontmatter and the body agree", values[at], key, own.Text)
		}
	}
	for node := range pass.File.Root.All() {
		if node.Key != "" && (node.Kind == tree.Paragraph || node.Kind == tree.Item) {
			compare(node, "status", route.Status, handoff.Statuses())
			compare(node, "close_type", route.Close, []string{handoff.CloseStory, handoff.CloseEpic})
		}
	}
}
