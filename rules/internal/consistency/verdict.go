package consistency

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const (
	approved = iota
	blocked
	failed
)

var (
	verdictTitle = prose.NewPhrases("=verdict|=final verdict|=audit verdict")
	checksTitle  = prose.NewPhrases("=checks run")
	outcomes     = prose.NewPhrases("approved", "blocked", "fail|failed")
	denial       = prose.NewPhrases("not|no|0|zero|without|previously|was|were|expected|no longer|to|pass/")
	laterPass    = prose.NewPhrases("^pass|^then pass*|^now pass*|^before|^as expected")
)

// verdictConflicts compares a routed handoff's verdict with what its body says.
func verdictConflicts(pass *engine.Pass, status handoff.Value) {
	passed := status.Text == handoff.VerifiedPass
	if !passed && status.Text != handoff.VerifiedFail {
		return
	}
	report := func(word *tree.Node) {
		pass.Report(word, "the status is %s, but this says %s; make the status and the body agree", status.Text, word.Text)
	}
	var visit func(*tree.Node)
	visit = func(section *tree.Node) {
		switch title := section.Key[:strings.IndexAny(section.Key+":", ":(—-")]; {
		case verdictTitle.In(title):
			// The first word decides: what follows it may well tell of an earlier round.
			word, outcome := firstOutcome(section, func(outcome int) bool { return outcome != failed })
			if word != nil && passed == (outcome == blocked) {
				report(word)
			}
		case passed && checksTitle.In(title):
			if word, _ := firstOutcome(section, func(outcome int) bool { return outcome == failed }); word != nil {
				report(word)
			}
			return
		}
		for _, child := range section.Children {
			if child.Kind == tree.Section {
				visit(child)
			}
		}
	}
	visit(pass.File.Root)
}

func firstOutcome(section *tree.Node, wanted func(outcome int) bool) (word *tree.Node, outcome int) {
	for node := range section.All() {
		text := node
		switch node.Kind {
		case tree.Comment:
			continue
		case tree.Section:
			text = node.Span(node.KeyRange)
		case tree.Paragraph, tree.Item:
			text = node.Span(node.Head())
		}
		for match := range outcomes.All(text.Text) {
			if wanted(match.List) && isOutcome(text.Text, match) {
				return text.Part(match.Start, match.End), match.List
			}
		}
	}
	return nil, 0
}

// isOutcome tells a result from "0 FAIL", "NOT APPROVED", "FAIL -> PASS" and "the blocked queue".
func isOutcome(text string, match prose.Match) bool {
	const reach = 24
	before, word, after := text[max(0, match.Start-reach):match.Start], text[match.Start:match.End], text[match.End:min(len(text), match.End+reach)]
	if word != strings.ToUpper(word) {
		lead := strings.TrimRight(before, " *_`-")
		return (lead == "" || strings.HasSuffix(lead, ":")) && strings.Trim(after, " *_`.!") == ""
	}
	for denied := range denial.All(before) {
		if strings.Trim(before[denied.End:], " *`") == "" {
			return false
		}
	}
	if strings.HasSuffix(before, "_") && strings.Trim(before, "_ -") != "" || strings.HasPrefix(after, "_") && strings.Trim(after, "_ .") != "" {
		return false // part of a name, such as FAIL_FAST
	}
	line, _, _ := strings.Cut(after, "\n")
	rest := strings.TrimLeft(line, " *:=>→,(")
	if strings.HasPrefix(rest, "0") {
		return strings.Trim(rest, "0 .)") != ""
	}
	return match.List != failed || !laterPass.In(strings.TrimPrefix(rest, "->"))
}
