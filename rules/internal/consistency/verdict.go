package consistency

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const (
	approved = iota
	blocked
	failed
	succeeded
)

var (
	verdictTitle = prose.Named("verdict.title")
	checksTitle  = prose.Named("verdict.checks_title")
	outcomes     = prose.Named([]string{
		approved:  "verdict.approved",
		blocked:   "verdict.blocked",
		failed:    "verdict.failed",
		succeeded: "verdict.passed",
	}...)
	quotedResults  = prose.Named("verdict.in_code")
	passAfterArrow = prose.Named("verdict.after_arrow")
	denial         = prose.Named("verdict.denial")
	laterPass      = prose.Named("verdict.mended")
	earlierRun     = prose.Named("verdict.earlier_run")
)

// verdictConflicts compares a routed handoff's verdict with what its body says.
func verdictConflicts(pass *engine.Pass, status handoff.Value) {
	passed := status.Text == handoff.VerifiedPass
	if !passed && status.Text != handoff.VerifiedFail {
		return
	}
	report := func(word *tree.Node) {
		pass.Report(word, "%s", disagreement(status, word))
	}
	var visit func(*tree.Node)
	visit = func(section *tree.Node) {
		title := section.Key[:strings.IndexAny(section.Key+":", ":(—-")]
		switch {
		case verdictTitle.In(title):
			// The first word decides: what follows it may well tell of an earlier round.
			word, outcome := firstVerdict(section)
			if word != nil && passed == (outcome == blocked) {
				report(word)
			}
		case passed && checksTitle.In(title):
			if word := firstFailure(section); word != nil {
				report(word)
			}
			return
		}
		for _, child := range section.Children {
			if child.Kind == tree.Section {
				visit(child)
			} else if section.Level <= 1 && verdictTitle.In(child.Key) {
				labelledVerdictConflict(pass, child, status)
			}
		}
	}
	visit(pass.File.Root)
}

// labelledVerdictConflict looks at a line such as "**Verdict:** BLOCKED" at the head of a report.
func labelledVerdictConflict(pass *engine.Pass, line *tree.Node, status handoff.Value) {
	word, outcome := firstVerdict(line)
	if word != nil && (status.Text == handoff.VerifiedPass) == (outcome == blocked) {
		pass.Emit(engine.Diagnostic{Node: word, Guess: true, Message: disagreement(status, word)})
	}
}

func disagreement(status handoff.Value, word *tree.Node) string {
	return "the status is " + status.Text + ", but this says " + word.Text + "; make the status and the body agree"
}

// ownText returns what a node says, with its label and without the nodes under it.
func ownText(node *tree.Node) *tree.Node {
	switch node.Kind {
	case tree.Comment:
		return node.Span(tree.Range{Start: node.Range.Start, End: node.Range.Start})
	case tree.Section:
		return node.Span(node.KeyRange)
	case tree.Paragraph, tree.Item:
		return node.Span(tree.Range{Start: node.Range.Start, End: max(node.Head().End, node.TextRange.End)})
	}
	return node
}

func firstVerdict(section *tree.Node) (word *tree.Node, outcome int) {
	for node := range section.All() {
		text := ownText(node)
		for match := range outcomes.All(text.Text) {
			if match.List <= blocked && isOutcome(text.Text, match) {
				return text.Part(match.Start, match.End), match.List
			}
		}
	}
	return nil, 0
}

// firstFailure returns the result of the first check that failed. A check is an item, a table's row or a line.
func firstFailure(section *tree.Node) *tree.Node {
	for node := range section.All() {
		text := ownText(node)
		if node.Kind == tree.Cell {
			if node != node.Parent.Children[0] {
				continue
			}
			text = node.Span(node.Parent.Range)
		}
		checks, offset := strings.SplitAfter(text.Text, "\n"), 0
		if node.Kind == tree.Item {
			checks = []string{text.Text}
		}
		for _, check := range checks {
			if match, ok := failureIn(withoutCode(check)); ok && !strings.HasPrefix(check, "$ ") {
				return text.Part(offset+match.Start, offset+match.End)
			}
			offset += len(check)
		}
	}
	return nil
}

// failureIn goes by a check's first result. Only a new label, as in "lint: PASS, tests: FAIL", starts another check.
func failureIn(check string) (prose.Match, bool) {
	decided, end := false, 0
	for match := range outcomes.All(check) {
		between := check[end:match.Start]
		end = match.End
		if match.List < failed || decided && !opensCheck(between) || !isOutcome(check, match) {
			continue
		}
		if match.List == failed {
			return match, true
		}
		decided = true
	}
	return prose.Match{}, false
}

func opensCheck(between string) bool {
	at := strings.LastIndexAny(between, ",;")
	return at >= 0 && strings.HasSuffix(strings.TrimRight(between, " *_`"), ":") &&
		strings.Count(between, "(") == strings.Count(between, ")") && !earlierRun.In(between[at:])
}

// withoutCode blanks out each code span, but for one that is just a result after its label. Offsets are kept.
func withoutCode(text string) string {
	blanked := []byte(text)
	previousEnd := 0
	for span := range prose.CodeSpans(text) {
		lead := strings.TrimRight(text[previousEnd:span.Start], " *")
		followsLabel := strings.TrimRight(lead, ":|>→—") != lead
		isResult := followsLabel && slices.Contains(quotedResults.Entries(), span.Code)
		if !isResult {
			copy(blanked[span.Start:], strings.Repeat("~", span.End-span.Start))
		}
		previousEnd = span.End
	}
	return string(blanked)
}

// isOutcome tells a result from "0 FAIL", "12 PASS", "NOT APPROVED", "FAIL -> PASS", "FAIL-safe" and "the blocked queue".
func isOutcome(text string, match prose.Match) bool {
	const reach = 24
	before := text[max(0, match.Start-reach):match.Start]
	word := text[match.Start:match.End]
	after := text[match.End:min(len(text), match.End+reach)]
	after, _, _ = strings.Cut(after, "\n")
	lead := strings.TrimRight(before, " *_`-")
	if word != strings.ToUpper(word) {
		tail := strings.TrimLeft(after, " *_`.!")
		if lead != "" && strings.TrimRight(lead, ":|") == lead || tail != "" && !strings.ContainsAny(tail[:1], "(,;|") {
			return false
		}
	}
	for denied := range denial.All(before) {
		if strings.Trim(before[denied.End:], " *`") == "" {
			return false
		}
	}
	if len(before) > 1 && joins(before[len(before)-1], before[len(before)-2]) || len(after) > 1 && joins(after[0], after[1]) {
		return false
	}
	rest := strings.TrimLeft(after, " *`:=,(")
	afterNumber := strings.TrimLeft(rest, digits)
	count := rest[:len(rest)-len(afterNumber)]
	afterNumber = strings.TrimLeft(afterNumber, " .")
	if afterNumber != "" && !strings.ContainsAny(afterNumber[:1], ",;)|PF") {
		count = "" // a number, as in "0 of 12", but no tally
	}
	if match.List == succeeded {
		return count == "" && strings.TrimRight(lead, digits) == lead
	}
	if count == "0" {
		return false
	}
	later := strings.TrimLeft(rest, "->→ *`")
	hasArrow := strings.ContainsAny(rest[:len(rest)-len(later)], ">→")
	mended := laterPass.In(rest) || hasArrow && passAfterArrow.In(later)
	return match.List != failed || !mended
}

const digits = "0123456789"

// joins reports a mark that ties a word into a compound, a name or a path.
func joins(mark, neighbour byte) bool {
	return strings.IndexByte("-_/.", mark) >= 0 && neighbour <= unicode.MaxASCII && unicode.IsLetter(rune(neighbour))
}
