package routed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const deferral = "deferred to the work-claim gate"

var gate = &engine.Option[bool]{Name: "gate", Default: true, Doc: "Whether the dispatcher's work-claim gate is on, so that an implementer may defer its commands to it."}

var incompleteEvidence = &engine.Rule{
	Code:     "incomplete_evidence",
	Summary:  "The evidence has its five bullets, spelt exactly",
	Dialects: onlyRouted,
	Options:  []engine.AnyOption{gate},
	Why: `The dispatcher looks for Commands run, Output summary, Commit SHA verified, Files changed or reviewed and
Unresolved concerns, each written as ` + "`- **Label:** value`" + `, and refuses any other spelling. One parenthesis may precede
the colon, and a value may go on in indented lines. An implementer whose commands were refused may begin
Commands run with "` + deferral + `:" and quote the refusal.`,
	Example: engine.Example{
		Bad:  claiming + scoped + body + evidenceHead + "- **Commands Run**: `make test`\n" + evidenceOutput + evidenceCommit + evidenceTail,
		Good: handback,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if route.Evidence == nil {
			return
		}
		checkDeferral(pass, route)
		if route.NeedsEvidence() {
			for _, label := range handoff.EvidenceLabels() {
				checkBullet(pass, route.Evidence, label)
			}
		}
	},
}

func checkBullet(pass *engine.Pass, block *handoff.Block, label string) {
	candidates := slices.DeleteFunc(slices.Clone(block.Bullets), func(b handoff.Bullet) bool { return b.Label != label })
	exact := slices.IndexFunc(candidates, func(b handoff.Bullet) bool { return isSpeltExactly(pass.File, b.Node, label) })
	switch {
	case len(candidates) == 0:
		pass.Report(cmp.Or(lookalike(block, label, handoff.EvidenceLabels()), block.Node), `the evidence has no bullet %s; write "- **%[1]s:** ..."`, label)
	case exact < 0:
		diagnostic := engine.Diagnostic{Node: candidates[0].Node, Message: fmt.Sprintf(`the dispatcher refuses this spelling; start the line with exactly "- **%s:**"`, label)}
		if len(candidates) == 1 {
			diagnostic.Fix = respell(pass.File, candidates[0].Node, label)
		}
		pass.Emit(diagnostic)
	case isEmpty(candidates[exact]) && label == handoff.UnresolvedConcerns:
		pass.Report(candidates[exact].Node, "%s is empty; list them, or write none", label)
	case isEmpty(candidates[exact]):
		pass.Report(candidates[exact].Node, "%s is empty; write its value after the label, or in indented lines under it", label)
	case !isBareNone(candidates[exact].Text):
	case label == handoff.CommitVerified:
		pass.Report(candidates[exact].Node, "%s names no commit; write the commit's id", label)
	case label == handoff.CommandsRun || label == handoff.OutputSummary:
		pass.Report(candidates[exact].Node, `%s gives no evidence; write what was run and seen, or "none: not run, because ..."`, label)
	}
}

var bareNone = prose.NewPhrases("=none|=none run|=none yet|=nothing|=nil|=null|=na|=n/a|=not applicable|=not run")

// isBareNone reports a "none" that gives no reason.
func isBareNone(text string) bool {
	return bareNone.In(text) || strings.Trim(text, " -—–") == ""
}

// lookalike returns a bullet that was perhaps meant to have the label, or nil.
func lookalike(block *handoff.Block, label string, known []string) *tree.Node {
	const maxTried = 100
	for _, bullet := range block.Bullets[:min(len(block.Bullets), maxTried)] {
		if _, near := prose.Nearest(bullet.Label, []string{label}); near && !slices.Contains(known, bullet.Label) {
			return bullet.Node
		}
	}
	return nil
}

func isSpeltExactly(file *tree.File, bullet *tree.Node, label string) bool {
	line := file.Line(bullet.Range.Start)
	rest, ok := strings.CutPrefix(file.Text[line.Start:line.End], "- **"+label)
	_, rest = cutAside(rest)
	return ok && strings.HasPrefix(rest, ":**")
}

// cutAside splits off a leading parenthesis.
func cutAside(text string) (aside, rest string) {
	if end := strings.IndexByte(text, ')'); end > 0 && strings.HasPrefix(strings.TrimLeft(text, " "), "(") {
		return text[:end+1], text[end+1:]
	}
	return "", text
}

// isEmpty counts only the bullet's own line and those indented under it, as the dispatcher does.
func isEmpty(bullet handoff.Bullet) bool {
	_, value, _ := strings.Cut(bullet.Node.Raw(), ":**")
	own, below, _ := strings.Cut(value, "\n")
	below = strings.TrimLeft(below, "\n")
	return strings.TrimSpace(own) == "" && (below == "" || below[0] > ' ')
}

// respell rewrites all that precedes a bullet's value, and keeps its parenthesis.
func respell(file *tree.File, bullet *tree.Node, label string) []tree.Edit {
	line := file.Line(bullet.Range.Start)
	end := min(bullet.TextRange.Start, line.End)
	lead, value := file.Text[line.Start:end], file.Text[end:line.End]
	aside := ""
	if open := strings.IndexByte(lead, '('); open >= 0 {
		var rest string
		if aside, rest = cutAside(lead[open:]); aside == "" || strings.Trim(rest, " *_:") != "" {
			return nil
		}
		aside = " " + aside
	}
	// In "**Label: value**" the closing asterisks would be left over.
	if bullet.Kind == tree.Section || bullet.Box != tree.NoBox || bullet.Key == "" || strings.Count(lead, "**")%2 == 1 {
		return nil
	}
	spelt := "- **" + label + aside + ":**"
	if strings.TrimSpace(value) != "" {
		spelt += " "
	} else if bullet.Kind != tree.Item {
		return nil // the lines under it would have to be indented
	}
	return []tree.Edit{{Range: tree.Range{Start: line.Start, End: end}, Text: spelt}}
}

func checkDeferral(pass *engine.Pass, route *handoff.Route) {
	commands := route.Evidence.Get(handoff.CommandsRun)
	refusal, deferred := strings.CutPrefix(strings.ToLower(strings.TrimLeft(commands.Text, "`*_")), deferral)
	switch {
	case !deferred || hasUnknownWord(route):
	case !isWorkClaim(route):
		pass.Report(commands.Node, "only an implementer's ready_for_review may defer to the work-claim gate; run the commands, and list them")
	case !gate.Of(pass):
		pass.Report(commands.Node, "the work-claim gate is off, so nothing would run these commands; run them, or set the status %s", handoff.ImplementationFailure)
	case !strings.HasPrefix(refusal, ":") || !strings.ContainsAny(refusal, "\"'`“>") || len(prose.Words(refusal)) == 0:
		pass.Report(commands.Node, `a deferral quotes what refused the command; write %s: "the refusal"`, deferral)
	}
}
