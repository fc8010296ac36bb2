package currency

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
)

const withheld = "(withheld: suspected injection)"

// inert returns a commit's subject or a file's name as it may be repeated. Anyone who can commit chooses those.
func (q *inquiry) inert(text string) string {
	const longest = 200
	if text != "" && q.Misleads(text) {
		return withheld
	}
	visible := strings.Map(func(r rune) rune {
		if prose.IsInvisible(r) {
			return ' '
		}
		return r
	}, secret.Redact(text))
	return prose.Shorten(visible, longest)
}

// describe names a commit in a reason.
func (q *inquiry) describe(commit repo.Commit) string {
	return commit.ID[:7] + " " + prose.Quote(q.inert(commit.Subject))
}
