package consistency

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var missingEvidence = &engine.Rule{
	Code:       "missing_evidence",
	Summary:    "What is called done comes with evidence",
	Tags:       []string{tag.Content},
	Severity:   engine.Warning,
	StrictOnly: true,
	Except: []engine.Exception{
		{Dialect: handoff.DialectV1, Severity: engine.Error},
		{Dialect: handoff.DialectRouted, Severity: engine.Error},
		{Dialect: handoff.DialectRecord, Severity: engine.Warning},
	},
	Why: `Without evidence the receiver must redo the work or take it on trust. A met criterion in handoff-v1 cites a label;
a routed handoff that asks for review or gives a verdict has its Verification Evidence block (for the dispatcher's bounce,
that is a warning); a completed record lists evidence.
The strict preset asks for evidence in every handoff. "Not run, because ..." and "N/A: no code was changed" count:
never invent any.`,
	Example: engine.Example{
		File: sample.File,
		Bad: sample.Head + sample.Working + sample.NoInputs + sample.Evidence + sample.NoBlockers +
			"completion_criteria:\n  - {description: Unit tests pass, met: true, evidence: []}\n",
		Good: sample.Valid,
	},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		for _, criterion := range h.Criteria {
			if criterion.Met == tree.Checked && criterion.CitesNode != nil && len(criterion.Cites) == 0 {
				pass.Report(criterion.CitesNode, "this criterion is met, but cites nothing; cite a label from evidence, or set met to false")
			}
		}
		if h.Route != nil && h.Route.Evidence == nil && expectsEvidence(pass, h.Route) {
			pass.Emit(missingBlock(pass.File, h.Route))
			return
		}
		hasBlock := h.Route != nil && h.Route.Evidence != nil
		if hasBlock || len(h.Evidence) > 0 || explainsAbsence(pass.File) {
			return
		}
		hasContract := h.Dialect == handoff.DialectV1 || h.Route != nil || h.Record != nil
		switch {
		case h.Record != nil && h.Status == handoff.Complete:
			pass.Report(h.StatusText.Node, "the record is completed, but lists no evidence; add it under \"Evidence and relevant files\"")
		case (pass.Strict || !hasContract) && !shared.UnknownLanguage.Of(pass):
			pass.Emit(engine.Diagnostic{
				Guess:   true,
				Message: "there is no evidence; say what was run and what it showed, or that nothing was run, and why",
			})
		}
	},
}

var (
	evidenceLabels = prose.Named("label.evidence")
	noneOpenings   = prose.Named("none.opening")
	idleWords      = prose.Named("none.idle_word")
)

// explainsAbsence reports whether a label for evidence says why there is none.
func explainsAbsence(file *tree.File) bool {
	for node := range file.Root.All() {
		if !evidenceLabels.In(node.Key) {
			continue
		}
		if givesReason(node.Text) || slices.ContainsFunc(node.Children, func(entry *tree.Node) bool { return givesReason(entry.Statement()) }) {
			return true
		}
	}
	return false
}

// givesReason tells "N/A: no code was changed" from a bare "N/A", "None so far" or "None recorded".
func givesReason(entry string) bool {
	opening, ok := noneOpenings.Opens(entry)
	if !ok || len(prose.Words(entry[opening.End:])) == 0 {
		return false
	}
	return len(slices.DeleteFunc(prose.Words(entry), idleWords.In)) >= 2 && !untilNow.In(entry[opening.End:])
}

var untilNow = prose.Named("none.for_now")

var evidenceTitle = prose.Named("routed.evidence_title")

// expectsEvidence adds to the routes that need evidence the dispatcher's bounce, and a handoff that says it has some.
func expectsEvidence(pass *engine.Pass, route *handoff.Route) bool {
	isBounce := route.Status.Text == handoff.VerifiedFail
	present := pass.File.Frontmatter.Get("evidence_present")
	saysPresent := present != nil && strings.EqualFold(present.Text, "true") && route.Status.Stated()
	return route.NeedsEvidence() || isBounce || saysPresent
}

func missingBlock(file *tree.File, route *handoff.Route) engine.Diagnostic {
	missing := engine.Diagnostic{Node: route.Status.Node, Guess: !route.NeedsEvidence()}
	for node := range file.Root.All() {
		if node.Kind >= tree.Section && node.Kind != tree.Cell && evidenceTitle.In(node.Key) {
			missing.Node = node
			missing.Message = `the dispatcher will not see this block; write its heading exactly "## Verification Evidence"`
			return missing
		}
	}
	cause := route.Status.Text
	if missing.Guess && cause != handoff.VerifiedFail {
		cause = "evidence_present: true"
	}
	missing.Message = fmt.Sprintf(`%s needs a "## Verification Evidence" block, with the bullets %s`,
		cause, prose.List(handoff.EvidenceLabels(), "and"))
	return missing
}
