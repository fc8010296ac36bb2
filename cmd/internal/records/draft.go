package records

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// Draft is what a user says about a piece of work. Only the topic is needed.
type Draft struct {
	Topic                            string
	References                       []string
	Objective, State, Evidence, Next string
	Owner                            string
	Blockers                         []string
	// Replace lets each text take the place of all that its section holds.
	Replace bool

	// checkout holds the keys that tell where the work stands in git.
	checkout []field
}

// blockersSection is the title of a section that a record has only when something stops the work.
const blockersSection = "Blockers"

// ErrNoTopic says that a draft lacks the one thing that it needs.
var ErrNoTopic = errors.New(`expected "<topic>", a few words that name the work`)

// validate refuses text that no handoff should hold.
func (d Draft) validate() error {
	if d.Topic == "" {
		return ErrNoTopic
	}
	if slug(d.Topic) == "" {
		return errors.New("the topic needs a letter or a digit")
	}
	for _, given := range []field{
		{"the topic", d.Topic}, {"--reference", strings.Join(d.References, "\n")},
		{"--objective", d.Objective}, {"--state", d.State}, {"--evidence", d.Evidence}, {"--next", d.Next},
		{"--owner", d.Owner}, {"--blocker", strings.Join(d.Blockers, "\n")},
	} {
		if err := checkText(given); err != nil {
			return err
		}
	}
	return nil
}

func checkText(given field) error {
	control := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\n\r\t", r) }
	if !utf8.ValidString(given.text) || strings.ContainsFunc(given.text, control) {
		return fmt.Errorf("%s holds a control character, or is not UTF-8; pass plain text", given.name)
	}
	if len(secret.Find(given.text)) > 0 {
		return Refuse("nothing was written, as %s holds what looks like a secret; say where the secret is kept instead", given.name)
	}
	return nil
}

// allSections returns each section that a flag can write, with the Markdown of those that are given.
func (d Draft) allSections() []field {
	sections := []field{
		{handoff.GoalSection, sectionText(d.Objective)}, {handoff.StateSection, sectionText(d.State)},
		{handoff.EvidenceSection, sectionText(d.Evidence)}, {handoff.NextSection, sectionText(d.Next)},
	}
	var list strings.Builder
	for _, blocker := range d.Blockers {
		if line := oneLine(blocker); line != "" {
			list.WriteString("- " + strings.TrimPrefix(line, "- ") + "\n")
		}
	}
	return append(sections, field{blockersSection, sectionText(list.String())})
}

// notes returns the keys for the owner and the checkout. Where an earlier version of the record
// notes something of the checkout that has gone, such as uncommitted files, its key says "none".
func (d Draft) notes(earlier *tree.Node) []field {
	var keys []field
	if owner := oneLine(d.Owner); owner != "" {
		keys = append(keys, field{"owner", owner})
	}
	for _, key := range d.checkout {
		old := earlier.Get(key.name)
		ownList := old != nil && len(old.Children) > 0 // the writer's, as this program writes none
		if !ownList && (key.text != "" || old != nil) {
			keys = append(keys, field{key.name, cmp.Or(key.text, "none")})
		}
	}
	return keys
}

func (d Draft) render(stamp string) []byte {
	text := fmt.Appendf(nil, "---\ntype: handoff\nstatus: active\ncreated: %s\nupdated: %[1]s\ntopic: %s\n",
		stamp, yamlScalar(oneLine(d.Topic)))
	text = append(text, d.referenceKeys()...)
	sections := d.allSections()
	for _, key := range append(d.notes(nil), checksumsOf(sections)) {
		text = fmt.Appendf(text, "%s: %s\n", key.name, yamlScalar(key.text))
	}
	text = fmt.Appendf(text, "tags: [handoff]\n---\n\n# Handoff — %s\n", headingText(d.Topic))
	for _, section := range sections {
		if section.name == blockersSection && section.text == "" {
			continue
		}
		text = fmt.Appendf(text, "\n## %s\n", section.name)
		if section.text != "" {
			text = fmt.Appendf(text, "\n%s\n", section.text)
		}
	}
	return text
}

// slug returns a topic's words in lower case, joined by hyphens. Latin letters lose their accents.
func slug(topic string) string {
	const maxBytes = 80
	var kept []byte
	for _, r := range norm.NFD.String(strings.ToLower(topic)) {
		if len(kept) >= maxBytes {
			break
		}
		last := byte('-')
		if len(kept) > 0 {
			last = kept[len(kept)-1]
		}
		mark := unicode.IsMark(r)
		if mark && last < utf8.RuneSelf {
			continue // an accent on a Latin letter
		}
		switch {
		case mark || unicode.IsLetter(r) && !unicode.IsUpper(r) || unicode.IsDigit(r):
			kept = utf8.AppendRune(kept, r)
		case last != '-':
			kept = append(kept, '-')
		}
	}
	return norm.NFC.String(strings.TrimSuffix(string(kept), "-"))
}
