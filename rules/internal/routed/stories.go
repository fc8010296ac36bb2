package routed

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// previousRoute returns the route of the version that the handoff replaces, or nil where there are not two routes to compare.
func previousRoute(pass *engine.Pass) *handoff.Route {
	previous := pass.Previous()
	if previous == nil || previous.File.Frontmatter == nil || pass.File.Frontmatter == nil {
		return nil
	}
	return previous.Handoff.Route
}

// isLastTurn reports whether the previous version can be taken for the turn before this one.
// Where not every turn is committed, the version in git may be from an earlier story.
func isLastTurn(pass *engine.Pass, before *handoff.Route) bool {
	now := pass.Handoff.Route
	assignsWork := before.Protocol.Role(before.Next.Text).Implementer
	callsThisTPM := producerPlays(now, handoff.TPM) && before.Next.Text == now.Producer.Text
	return pass.PreviousIsNamed() || assignsWork || callsThisTPM || storyKey(before.Story.Text) == storyKey(now.Story.Text)
}

// cutStory splits an entry into the story's id and the rest.
func cutStory(entry string) (id, rest string) {
	entry = strings.TrimLeft(entry, " \t\n`*_[\"'")
	end := strings.IndexFunc(entry+" ", func(r rune) bool { return unicode.IsSpace(r) || r == ':' })
	return strings.TrimRight(entry[:end], "`*_]\"',;."), entry[end:]
}

// storyKey returns the form in which two entries name the same story.
func storyKey(entry string) string {
	id, _ := cutStory(entry)
	return prose.Fold(id)
}
