// Package routed holds the rules about the routed dialect.
package routed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{
		missingFrontmatter, invalidRoute, missingSHA, invalidSHA, incompleteEvidence, incompleteWorkPacket, invalidRefusal,
		unexpectedClose, unclearReason, thinBody, hedgedClaim, bodyConflict, validatorOrder,
		droppedStory, alteredAssignment, unchangedHandoff,
		staleSHA, dirtyTree, scopeViolation, trackerMismatch,
	}
}

var onlyRouted = []handoff.Dialect{handoff.DialectRouted}

const byDispatcher = "dispatcher"

var provenance = &engine.Option[string]{
	Name: "provenance", Default: "agent", OneOf: []string{"agent", byDispatcher},
	Doc: "Who wrote the file last: agent or dispatcher. The file itself is never believed on this.",
}

// refusalOf returns why no writer could make the move, or nil. A rule that asks for what a
// route entails keeps quiet about such a move, as mending the route may change what is needed.
func refusalOf(route *handoff.Route) *handoff.Refusal {
	move := route.Move()
	move.ByDispatcher = true
	if !route.Protocol.Knows(move) {
		return nil
	}
	return route.Protocol.Refuse(move)
}

// isWorkClaim reports an implementer's request for review.
func isWorkClaim(route *handoff.Route) bool {
	return route.FromImplementer() && route.Status.Text == handoff.ReadyForReview
}

// isBounce reports the dispatcher's own rejection of a handback.
func isBounce(route *handoff.Route) bool {
	return producerPlays(route, handoff.Validator) && route.Status.Text == handoff.VerifiedFail
}

// isStuck reports a blocked status or an escalation.
func isStuck(route *handoff.Route) bool {
	return slices.Contains([]string{handoff.ImplementationFailure, handoff.MissingContext, handoff.EscalateToUser}, route.Status.Text)
}

// producerPlays reports whether the producer is that built-in role, or a team's role that is like it.
func producerPlays(route *handoff.Route, role string) bool {
	return route.Protocol.Role(route.Producer.Text).Like == role
}

// reporter is [engine.Pass.Report], or what [warner] returns.
type reporter func(node *tree.Node, format string, args ...any)

// warner returns a reporter whose findings are at most warnings.
func warner(pass *engine.Pass) reporter {
	return func(node *tree.Node, format string, args ...any) {
		pass.Emit(engine.Diagnostic{Node: node, Message: fmt.Sprintf(format, args...), Guess: true})
	}
}

// hasUnknownWord reports a producer or status that the protocol lacks, which leaves open what the handoff is.
func hasUnknownWord(route *handoff.Route) bool {
	return !route.Protocol.Knows(handoff.Move{Producer: route.Producer.Text, Next: handoff.User, Status: route.Status.Text})
}

// slot returns the place of a frontmatter key, whether or not it is there.
func slot(pass *engine.Pass, key string) *tree.Node {
	if pass.File.Frontmatter == nil {
		return nil
	}
	return pass.File.Frontmatter.Slot(key)
}

// some lists the first few of a set of names.
func some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return prose.List(names, "and")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
