package routed

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var realProducer = &engine.Option[string]{Name: "producer", Doc: "The role that really ran. The file must name it as its producer."}

var invalidRoute = &engine.Rule{
	Code:     "invalid_route",
	Summary:  "The producer may send this status and close type to the next role",
	Tags:     []string{tag.Routing},
	Dialects: onlyRouted,
	Options:  []engine.AnyOption{provenance, realProducer},
	Why: `The transition tables keep an implementer from approving its own work, and an epic from closing
without an audit. Each status has roles that it must go to, and each role has the routes, statuses and
close types that it may use. No role routes to itself. A team adds its own roles in the configuration.`,
	Example: engine.Example{
		Bad: "---\nproducer: backend\nnext_agent: planner\nstatus: ready_for_review\nreason: Exports go through the queue\n" + scoped +
			body + evidence + packet,
		Good: handback + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		protocol, move := route.Protocol, route.Move()
		move.ByDispatcher = provenance.Of(pass) == byDispatcher
		ran := strings.ToLower(realProducer.Of(pass))
		ran = cmp.Or(protocol.Providers[ran], ran)
		if ran != "" && protocol.Role(ran).Name == "" {
			pass.Fail(fmt.Errorf("its option producer takes %s, not %q", prose.List(protocol.Names(), "or"), ran))
			return
		}
		if !protocol.Knows(move) {
			return
		}
		// The dispatcher signs as the validator, whoever ran before it.
		if ran != "" && ran != move.Producer && (!move.ByDispatcher || move.Producer != handoff.Validator) {
			move.Producer = ran
			pass.Report(route.Producer.Node, "the file names %s as its producer, but %s ran; write producer: %[2]s; %s",
				route.Producer.Text, ran, legalRoutes(protocol, move))
		} else if refusal := protocol.Refuse(move); refusal != nil {
			pass.Report(slot(pass, refusal.Key), "%s; %s", refusal.Reason, legalRoutes(protocol, move))
		}
	},
}

// legalRoutes names where the move could go, leaving out as little of it as it takes.
func legalRoutes(protocol *handoff.Protocol, move handoff.Move) string {
	for _, attempt := range [...]struct{ status, close, condition string }{
		{move.Status, move.Close, ""},
		{move.Status, "", " without the close_type"},
		{"", move.Close, " without the status"},
		{"", "", " without the status and close_type"},
	} {
		move.Status, move.Close = attempt.status, attempt.close
		if routes := protocol.Routes(move); len(routes) > 0 {
			return "legal routes" + attempt.condition + ": " + strings.Join(routes, ", ")
		}
	}
	return "the configuration gives " + move.Producer + " no legal route"
}
