package consistency

import (
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var (
	// excuses marks a failure as an earlier, intended or mended one.
	excuses     = prose.Named("output.excuse")
	mended      = prose.Named("output.mended")
	exitWords   = prose.Named("output.exit")
	failWords   = prose.Named("output.failures")
	failedRun   = prose.Named("output.failed_run")
	noneOf      = prose.Named("output.none")
	aboutChecks = prose.Named("output.concern")
)

// outputConflicts warns of an approval or a request for review whose own output shows a failure that it does not own up to.
func outputConflicts(pass *engine.Pass, route *handoff.Route) {
	status := route.Status.Text
	if status != handoff.VerifiedPass && status != handoff.ReadyForReview {
		return
	}
	output := route.Evidence.Get(handoff.OutputSummary)
	if mended.In(output.Text) || aboutChecks.In(route.Evidence.Get(handoff.UnresolvedConcerns).Text) {
		return
	}
	for _, clause := range strings.FieldsFunc(strings.ReplaceAll(output.Text, ". ", ";"), func(r rune) bool { return r == ';' || r == '\n' }) {
		if showsFailure(clause) && !excuses.In(clause) {
			pass.Emit(engine.Diagnostic{
				Node: output.Node, Guess: true,
				Message: "the status is " + status + ", but the output shows a failure: " + prose.Quote(clause) +
					"; change the status, or say under Unresolved concerns why the failure does not count",
			})
			return
		}
	}
}

func showsFailure(clause string) bool {
	if _, ok := failureIn(withoutCode(clause)); ok {
		return true
	}
	for match := range exitWords.All(clause) {
		if countAfter(clause, match) > 0 {
			return true
		}
	}
	for match := range failWords.All(clause) {
		after := clause[match.End:]
		isLabel := strings.HasPrefix(after, ":") || strings.HasPrefix(after, "=")
		if isLabel && countAfter(clause, match) > 0 || !isLabel && countBefore(clause, match) > 0 {
			return true
		}
	}
	match, ok := failedRun.Find(clause)
	return ok && !noneOf.In(clause[strings.LastIndexByte(clause[:match.Start], ',')+1:match.Start])
}

// countReach is how many bytes from its word a count may stand.
const countReach = 24

// countAfter reads the number in "exit 2" or "failures=3". It returns 0 where there is none.
func countAfter(text string, match prose.Match) int {
	after := strings.TrimLeft(text[match.End:min(len(text), match.End+countReach)], " :=`*")
	count, _ := strconv.Atoi(after[:len(after)-len(strings.TrimLeft(after, digits))])
	return count
}

// countBefore reads the number in "3 failed" or "2 tests failed". It returns 0 where there is none, and for "4 error cases".
func countBefore(text string, match prose.Match) int {
	words := strings.Fields(text[max(0, match.Start-countReach):match.Start])
	words = slices.DeleteFunc(words, counted.In)
	if len(words) == 0 || subjectMatter.In(text[match.End:min(len(text), match.End+countReach)]) {
		return 0
	}
	count, _ := strconv.Atoi(strings.TrimLeft(words[len(words)-1], "(`*\""))
	isSingular := strings.EqualFold(text[match.Start:match.End], "error")
	if isSingular && count > 1 {
		return 0 // a name, as in "a 404 error"
	}
	return count
}

var (
	counted       = prose.Named("output.counted")
	subjectMatter = prose.Named("output.subject")
)
