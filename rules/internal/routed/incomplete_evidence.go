package routed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var incompleteEvidence = &engine.Rule{
	Code:     "incomplete_evidence",
	Summary:  "The evidence has its five bullets, spelt exactly",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Options:  []engine.AnyOption{gate},
	Why: `The dispatcher looks for Commands run, Output summary, Commit SHA verified, Files changed or reviewed and
Unresolved concerns, each written as ` + "`- **Label:** value`" + `, and refuses any other spelling. One parenthesis may precede
the colon, and a value may go on in indented lines. The commit's id stands on its label's line, and no heading comes
before a bullet. An implementer whose commands were refused may begin
Commands run with "` + deferral + `:" and quote the refusal.`,
	Example: engine.Example{
		Bad: claiming + scoped + body + evidenceHead + "- **Commands Run**: `make test`\n" + evidenceOutput + evidenceCommit + evidenceTail +
			packet,
		Good: handback + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if route.Evidence == nil {
			return
		}
		checkDeferral(pass, route)
		if !route.NeedsEvidence() && !isBounce(route) {
			return
		}
		for _, label := range handoff.EvidenceLabels() {
			if fault := bulletFault(pass.File, route.Evidence, label); fault != nil {
				fault.Guess = fault.Guess || isBounce(route)
				pass.Emit(*fault)
			}
		}
		if heading := headingBeforeBullet(route.Evidence); heading != nil {
			warner(pass)(heading, "the dispatcher stops reading the evidence at this heading; remove it, or move it below the five bullets")
		}
	},
}

// headingBeforeBullet returns the block's first subheading, if a label is first given below it.
func headingBeforeBullet(block *handoff.Block) *tree.Node {
	at := slices.IndexFunc(block.Node.Children, func(node *tree.Node) bool { return node.Kind == tree.Section && node.Level > 0 })
	if at < 0 {
		return nil
	}
	heading := block.Node.Children[at]
	for _, label := range handoff.EvidenceLabels() {
		bullet := block.Get(label).Node
		if bullet != nil && bullet.Kind == tree.Item && bullet.Range.Start > heading.Range.Start {
			return heading
		}
	}
	return nil
}

// bulletFault returns what is wrong with the bullet of that label, or nil.
func bulletFault(file *tree.File, block *handoff.Block, label string) *engine.Diagnostic {
	candidates := slices.DeleteFunc(slices.Clone(block.Bullets), func(b handoff.Bullet) bool { return b.Label != label })
	if len(candidates) == 0 {
		return &engine.Diagnostic{
			Node:    cmp.Or(lookalike(block, label, handoff.EvidenceLabels()), block.Node),
			Message: fmt.Sprintf(`the evidence has no bullet %s; write "- **%[1]s:** ..."`, label),
		}
	}
	exact := slices.IndexFunc(candidates, func(b handoff.Bullet) bool { return isSpeltExactly(file, b.Node, label) })
	if exact >= 0 {
		return valueFault(candidates[exact])
	}
	fault := &engine.Diagnostic{
		Node:    candidates[0].Node,
		Message: fmt.Sprintf(`the dispatcher refuses this spelling; start the line with exactly "- **%s:**"`, label),
	}
	if len(candidates) == 1 {
		fault.Fix = respell(file, candidates[0].Node, label)
	}
	return fault
}

func valueFault(bullet handoff.Bullet) *engine.Diagnostic {
	label, fault := bullet.Label, &engine.Diagnostic{Node: bullet.Node}
	own, _ := linesOf(bullet)
	switch {
	case isEmpty(bullet) && label == handoff.UnresolvedConcerns:
		fault.Message = label + " is empty; list them, or write none"
	case isEmpty(bullet) && label != handoff.CommitVerified:
		fault.Message = label + " is empty; write its value after the label, or in indented lines under it"
	case label == handoff.CommitVerified && (isEmpty(bullet) || isBareNone(bullet.Text)):
		fault.Message = label + " names no commit; write the commit's id"
	case label == handoff.CommitVerified && own == "":
		fault.Message = "the dispatcher looks for the commit's id on the label's own line; move it up"
		fault.Guess = true
	case isBareNone(bullet.Text) && (label == handoff.CommandsRun || label == handoff.OutputSummary):
		fault.Message = label + ` gives no evidence; write what was run and seen, or "none: not run, because ..."`
	default:
		return nil
	}
	return fault
}

var bareNone = prose.Named("none.bare")

// isBareNone reports a "none" that gives no reason.
func isBareNone(text string) bool {
	return bareNone.In(text) || strings.Trim(text, " -—–") == ""
}

func isSpeltExactly(file *tree.File, bullet *tree.Node, label string) bool {
	line := file.Line(bullet.Range.Start)
	rest, ok := strings.CutPrefix(file.Text[line.Start:line.End], "- **"+label)
	_, rest = cutAside(rest)
	return ok && strings.HasPrefix(rest, ":**")
}

// cutAside splits off a leading parenthesis.
func cutAside(text string) (aside, rest string) {
	end := strings.IndexByte(text, ')')
	if end > 0 && strings.HasPrefix(strings.TrimLeft(text, " "), "(") {
		return text[:end+1], text[end+1:]
	}
	return "", text
}

// linesOf splits a bullet's value into what follows the label on its own line, and the lines below.
func linesOf(bullet handoff.Bullet) (own, below string) {
	_, value, _ := strings.Cut(bullet.Node.Raw(), ":**")
	own, below, _ = strings.Cut(value, "\n")
	return strings.TrimSpace(own), strings.TrimLeft(below, "\n")
}

// isEmpty counts only the bullet's own line and those indented under it, as the dispatcher does.
func isEmpty(bullet handoff.Bullet) bool {
	own, below := linesOf(bullet)
	return own == "" && (below == "" || below[0] > ' ')
}

// respell rewrites all that precedes a bullet's value, and keeps its parenthesis.
func respell(file *tree.File, bullet *tree.Node, label string) []tree.Edit {
	line := file.Line(bullet.Range.Start)
	end := min(bullet.TextRange.Start, line.End)
	lead, value := file.Text[line.Start:end], file.Text[end:line.End]
	aside := ""
	if open := strings.IndexByte(lead, '('); open >= 0 {
		var rest string
		aside, rest = cutAside(lead[open:])
		if aside == "" || strings.Trim(rest, " *_:") != "" {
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
