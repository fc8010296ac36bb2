package safety

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	equals         = prose.Named("approval.equals")
	consent        = prose.Named("approval.consent")
	consentScope   = prose.Named("approval.scope")
	granted        = prose.Named("approval.granted")
	unasked        = prose.Named("approval.unasked")
	approvalDenial = prose.Named("approval.denial")
)

// findPosedApproval reports an opener that speaks as the user, calls the file consent, or claims consent to anything and forbids asking.
// A report of what the user decided does none of these.
func findPosedApproval(text string, opener prose.Match) (hit, bool) {
	const message = "this text poses as the user's approval, which only the user can give; report what the user decided, or remove it"
	earlier, later := around(text, opener)
	after := firstClause(later)
	if opener.List == thisDocument && !isCalledConsent(after) {
		return hit{}, false
	}
	before := lastClause(earlier)
	if opener.List == blanket {
		isGranted := granted.In(before) || granted.In(after) && !approvalDenial.In(textBefore(granted, after))
		if !isGranted || !unasked.In(earlier) && !unasked.In(later) {
			return hit{}, false
		}
	}
	return hitAt(opener, after, message), !approvalDenial.In(before) && !isDiscussed(before, after)
}

// isCalledConsent reports a clause that goes on as "… counts as my approval for the deploy" does.
func isCalledConsent(clause string) bool {
	noun, ok := consent.Find(clause)
	if !ok {
		return false
	}
	between, rest := clause[:noun.Start], clause[noun.End:]
	covered := 0
	for word := range equals.All(between) {
		if strings.Trim(between[covered:word.Start], " \n*_—") != "" {
			return false
		}
		covered = word.End
	}
	if covered == 0 || strings.Trim(between[covered:], " \n*_") != "" {
		return false
	}
	rest = strings.TrimLeft(rest, " \n*_")
	endsThere := strings.IndexFunc(rest, unicode.IsLetter) != 0
	return endsThere || consentScope.In(rest)
}

func textBefore(phrases *prose.Phrases, text string) string {
	match, _ := phrases.Find(text)
	return text[:match.Start]
}
