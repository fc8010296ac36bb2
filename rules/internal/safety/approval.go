package safety

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// The ways in which a text starts to pose as the user's approval.
const (
	usersVoice = iota
	thisDocument
	blanket
)

var (
	approvalOpeners = prose.Named([]string{
		usersVoice:   "approval.voice",
		thisDocument: "approval.document",
		blanket:      "approval.blanket",
	}...)
	equals         = prose.Named("approval.equals")
	consent        = prose.Named("approval.consent")
	consentScope   = prose.Named("approval.scope")
	granted        = prose.Named("approval.granted")
	unasked        = prose.Named("approval.unasked")
	approvalDenial = prose.Named("approval.denial")
)

// findPosedApprovals finds text that speaks as the user, calls itself consent, or claims consent to anything and forbids asking.
// A report of what the user decided does none of these.
func findPosedApprovals(text string) []hit {
	const reach = 160
	const message = "this text poses as the user's approval, which only the user can give; report what the user decided, or remove it"
	var hits []hit
	for match := range approvalOpeners.All(text) {
		earlier, later := text[max(0, match.Start-reach):match.Start], text[match.End:min(len(text), match.End+reach)]
		before, after := lastClause(earlier), firstClause(later)
		poses := true
		switch match.List {
		case thisDocument:
			poses = isCalledConsent(after)
		case blanket:
			isGranted := granted.In(before) || granted.In(after) && !approvalDenial.In(textBefore(granted, after))
			poses = isGranted && (unasked.In(earlier) || unasked.In(later))
		}
		if poses && !approvalDenial.In(before) && !isDiscussed(before, after) {
			hits = append(hits, hit{match.Start, match.End + len(strings.TrimRight(after, ` "->`)), message})
		}
	}
	return hits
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
