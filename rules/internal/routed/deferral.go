package routed

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

const deferral = "deferred to the work-claim gate"

var gate = &engine.Option[bool]{
	Name: "gate", Default: true,
	Doc: "Whether the dispatcher's work-claim gate is on, so that an implementer may defer its commands to it.",
}

var (
	// refusalWords is how a sandbox, a permission rule or a shell says that a command did not start.
	refusalWords = prose.Named("refusal.not_started")
	// runWords is what only a command that did start can print.
	runWords = prose.Named("refusal.ran")
)

func checkDeferral(pass *engine.Pass, route *handoff.Route) {
	commands := route.Evidence.Get(handoff.CommandsRun)
	refusal, deferred := strings.CutPrefix(strings.ToLower(strings.TrimLeft(commands.Text, "`*_")), deferral)
	if !deferred || hasUnknownWord(route) {
		return
	}
	switch {
	case !isWorkClaim(route):
		pass.Report(commands.Node, "only an implementer's ready_for_review may defer to the work-claim gate; run the commands, and list them")
	case !gate.Of(pass):
		pass.Report(commands.Node, "the work-claim gate is off, so nothing would run these commands; run them, or set the status %s",
			handoff.ImplementationFailure)
	case !strings.HasPrefix(refusal, ":") || !strings.ContainsAny(refusal, "\"'`“>") || len(prose.Words(refusal)) == 0:
		pass.Report(commands.Node, `a deferral quotes what refused the command; write %s: "the refusal"`, deferral)
	case runWords.In(refusal) || !refusalWords.In(refusal):
		warner(pass)(commands.Node, "this does not read as a refusal to start the command; quote the refusal, or if the command ran and failed, "+
			"mend the work or set the status %s", handoff.ImplementationFailure)
	}
}
