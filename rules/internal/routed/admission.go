package routed

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	// The admissions are sweeping ones: "did not run the load test" names a gap, and leaves the claim standing.
	notRunning = prose.Named("unrun.verb")
	everything = prose.Named("unrun.object")
	nothingRun = prose.Named("unrun.statement")
	narrowing  = prose.Named("unrun.narrowing")
	wholeLead  = prose.Named("unrun.lead")
	reasons    = prose.Named("unrun.reason")
)

// reportUnrun reports the admission that nothing was checked, where the status or the evidence says otherwise.
func reportUnrun(pass *engine.Pass, node *tree.Node, route *handoff.Route) {
	admission, ok := admissionIn(node.Text, route.Evidence.Get(handoff.CommandsRun).Text)
	if !ok || route.Status.Text == handoff.VerifiedFail {
		return
	}
	commands := strings.ToLower(strings.TrimLeft(route.Evidence.Get(handoff.CommandsRun).Text, "`*_"))
	if strings.HasPrefix(commands, "none") || strings.HasPrefix(commands, deferral) {
		return // the evidence itself says so, and why
	}
	concerns := route.Evidence.Get(handoff.UnresolvedConcerns).Node
	isConcern := concerns != nil && concerns.Range.Start <= node.Range.Start && node.Range.Start < concerns.Range.End
	isExplained := isConcern || reasons.In(node.Text[admission.End:])
	listsTests := strings.Contains(commands, "test")
	isSound := isExplained && !listsTests
	if route.Status.Text == handoff.ReadyForReview {
		isSound = isExplained || !listsTests // the auditor has yet to check it
	}
	if !isSound {
		pass.Report(node.Part(admission.Start, admission.End),
			"%s does not go with %s and its evidence; run the checks, or set a blocked status, and list only what was run",
			prose.Quote(node.Text[admission.Start:admission.End]), route.Status.Text)
	}
}

// admissionIn returns the first place where the writer says that no checks were run, or that one of the listed commands was not.
func admissionIn(text, commands string) (prose.Match, bool) {
	const reach = 60
	for verb := range notRunning.All(text) {
		length := objectLength(text[verb.End:min(len(text), verb.End+reach)], commands)
		match := prose.Match{Start: verb.Start, End: verb.End + length}
		if length > 0 && isSweeping(text, match) {
			return match, true
		}
	}
	for match := range nothingRun.All(text) {
		// In "the load tests were not run", the word before narrows the admission.
		before := strings.TrimRight(text[max(0, match.Start-reach):match.Start], " \n")
		lead := before[strings.LastIndexAny(before, " \n.:;,*-(")+1:]
		if (lead == "" || wholeLead.In(lead)) && isSweeping(text, match) {
			return match, true
		}
	}
	return prose.Match{}, false
}

// objectLength measures the " the tests" or " `make test`" that follows a verb. It is 0 for any other object.
func objectLength(rest, commands string) int {
	if code, ok := strings.CutPrefix(rest, " `"); ok {
		code, _, closed := strings.Cut(code, "`")
		if !closed || !strings.Contains(commands, "`"+code+"`") {
			return 0
		}
		return len(" ``") + len(code)
	}
	object, ok := everything.Opens(rest)
	if !ok || strings.TrimSpace(rest[:object.Start]) != "" {
		return 0
	}
	return object.End
}

// otherSubject is what puts an admission in another's mouth, or turns it round, as in "0 skipped tests".
var otherSubject = prose.Named("unrun.other_subject")

// isSweeping reports an admission that is the writer's own, is not quoted, and that no more words narrow.
func isSweeping(text string, match prose.Match) bool {
	const reach = 200
	before, after := text[max(0, match.Start-reach):match.Start], text[match.End:min(len(text), match.End+reach)]
	isQuoted := strings.Count(before, `"`)%2 == 1 || prose.InCode(before+text[match.Start:match.End]+after, len(before))
	clause := before[strings.LastIndexAny(before, ".;,:")+1:]
	isCount := strings.TrimRight(clause, " 0123456789") != strings.TrimRight(clause, " ")
	isNarrowed := strings.HasPrefix(after, " ") && narrowing.In(after)
	return !isQuoted && !isCount && !isNarrowed && !otherSubject.In(clause)
}
