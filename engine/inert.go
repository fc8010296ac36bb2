package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tag"
)

// Inert returns a short text from outside the document, such as a commit's subject, as a message may repeat it: without secrets
// or invisible characters, and at most 200 characters long. A text that gives its reader orders is withheld.
func (p *Pass) Inert(text string) string {
	const longest, longestRead = 200, 4000
	text = strings.ToValidUTF8(text[:min(len(text), longestRead)], "")
	if p.check.misleads(text) {
		return "(withheld: suspected injection)"
	}
	visible := strings.Map(func(r rune) rune {
		if prose.IsInvisible(r) {
			return ' '
		}
		return r
	}, secret.Redact(p.check.screenText(text)))
	return prose.Shorten(visible, longest)
}

// misleads holds a text to what the rules on injection ask of a file's name, which is as short and as little trusted.
// It asks those that are off too, as a setting may excuse an order, but never gets it repeated.
func (c *check) misleads(text string) bool {
	return text != "" && slices.ContainsFunc(c.profile.rules, func(rule *Rule) bool {
		return rule.CheckName != nil && rule.HasTag(tag.Injection) && rule.CheckName(text) != ""
	})
}
