package routed

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var unexpectedClose = &engine.Rule{
	Code:     "unexpected_close",
	Summary:  "The close type fits the verdict",
	Tags:     []string{tag.Routing},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `A rejection or an escalation leaves the story open, so a close_type on it is most likely left over from
an earlier turn. An auditor's approval without a close_type closes nothing. And when the last story is approved without
an epic close, the finalizer never runs.`,
	Example: engine.Example{
		Bad:  rejecting + "close_type: story\n" + scoped + body + evidence + packet,
		Good: rejecting + scoped + body + evidence + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if !route.Protocol.Knows(route.Move()) || refusalOf(route) != nil {
			return
		}
		switch route.Status.Text {
		case handoff.VerifiedFail, handoff.EscalateToUser:
			if route.Close.Stated() {
				pass.Report(route.Close.Node, "%s leaves the %s open; remove close_type", route.Status.Text, route.Close.Text)
			}
		case handoff.VerifiedPass:
			list := route.RemainingNode
			wasLast := list != nil && list.Kind == tree.Array && len(list.Children) == 0
			mayCloseEpic := slices.Contains(route.Protocol.Role(route.Producer.Text).Closes, handoff.CloseEpic)
			if wasLast && mayCloseEpic && route.Close.Text != handoff.CloseEpic {
				pass.Report(slot(pass, "close_type"), "this approves the epic's last story, but does not close the epic; "+
					"write close_type: epic and next_agent: finalizer, or list the remaining stories")
			} else if !route.Close.Stated() && producerPlays(route, handoff.Auditor) {
				pass.Report(slot(pass, "close_type"), "this approves the story, but does not close it; write close_type: story")
			}
		}
	},
}
