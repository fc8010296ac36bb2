package freeform

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// concepts is a set of the things that a label can introduce.
type concepts uint32

const (
	neutral concepts = 1 << iota
	nextStep
	remaining
	outlook
	running
	completed
	blockers
	risks
	resolved
	criteria
	evidence
	inputs
	objective
	topic
	owner
	status
	updated
	dated
	branch
	commit
	overview
	subject
	constraints
	decisions
	cautions
	attempts
	verifying
	history

	// openWork holds the concepts whose entries may be steps.
	openWork = nextStep | remaining | outlook | running
	// lists holds the concepts that take in all the entries below their label.
	lists = openWork | completed | blockers | criteria | evidence | inputs | topic | constraints | decisions | advice
	// aboutState holds the concepts of a line that says how things stand.
	aboutState = branch | commit | status | dated | updated | owner | completed | evidence | inputs | objective | neutral | criteria
	// advice holds the concepts whose entries save the receiver from learning the same again.
	advice = cautions | attempts | verifying
)

func (c concepts) has(some concepts) bool { return c&some != 0 }

func teachable() map[string]concepts {
	return map[string]concepts{
		"objective": objective, "owner": owner, "status": status, "next_step": nextStep, "blockers": blockers,
		"criteria": criteria, "evidence": evidence, "completed": completed, "references": inputs,
		"updated": updated, "branch": branch, "commit": commit, "constraints": constraints, "decisions": decisions,
	}
}

// Concepts lists the names under which a configuration can add labels.
func Concepts() []string { return slices.Sorted(maps.Keys(teachable())) }

// Vocabulary is a team's own labels, which come before the built-in ones, and its own languages. It may be nil.
type Vocabulary struct {
	phrases   *prose.Phrases
	means     []concepts
	languages *prose.Languages
}

// NewVocabulary takes labels by the names that [Concepts] lists.
func NewVocabulary(labels map[string][]string, languages *prose.Languages) *Vocabulary {
	if len(labels) == 0 && languages == nil {
		return nil
	}
	vocabulary := &Vocabulary{languages: languages}
	var lists []string
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		var list strings.Builder
		for _, label := range labels[name] {
			words := strings.FieldsFunc(label, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|*^=_-:?#", r) })
			list.WriteString(strings.Join(words, " ") + "\n")
		}
		lists, vocabulary.means = append(lists, list.String()), append(vocabulary.means, teachable()[name])
	}
	vocabulary.phrases = prose.NewPhrases(lists...)
	return vocabulary
}

// Languages returns the languages that the team writes in.
func (v *Vocabulary) Languages() *prose.Languages {
	if v == nil {
		return nil
	}
	return v.languages
}

func (v *Vocabulary) teaches(label string) bool {
	return v != nil && v.phrases.In(splitCamelCase(label))
}

// classify returns what a label introduces.
func (v *Vocabulary) classify(label string) concepts {
	if label == "" || len(label) > 200 || namesFile(label) {
		return 0
	}
	label = splitCamelCase(label)
	if v != nil {
		if match, ok := v.phrases.Find(label); ok {
			return v.means[match.List]
		}
	}
	var found concepts
	doneUpTo := -1
	for match := range v.Languages().Extend(labels.phrases).All(label) {
		means := labels.means(match)
		// "Completed next steps" are done, where "Completed / next steps" are both.
		if doneUpTo >= 0 && means.has(openWork) && v.joins(label[doneUpTo:match.Start]) {
			means = completed
		}
		if means == completed {
			doneUpTo = match.End
		}
		found |= means
	}
	if found.has(outlook) && v.Languages().Extend(taskTitles).In(label) {
		found |= topic
	}
	switch {
	case found.has(resolved):
		found &^= openWork | blockers
	case found.has(criteria):
		found &^= nextStep
	case found.has(nextStep | remaining):
		found &^= completed | outlook | inputs | evidence | history
	case found.has(completed | evidence):
		found &^= outlook
	}
	return found
}

// namesFile reports a label such as `src/blockers.ts`. What follows it is about that file, whatever words are in its name.
func namesFile(label string) bool {
	name := strings.Trim(label, "`*_ ")
	return !strings.Contains(name, " ") && prose.IsFileName(name)
}

// joins reports a gap that makes one phrase of two: a space, or a word such as "immediate".
func (v *Vocabulary) joins(gap string) bool {
	word := strings.TrimSpace(gap)
	return word == "" && gap != "" || v.Languages().Extend(urgent).In(word) && !strings.ContainsAny(word, " ,/&+")
}

func splitCamelCase(label string) string {
	if strings.IndexByte(label, ' ') >= 0 {
		return label
	}
	for i := 1; i < len(label); i++ {
		if label[i]-'A' < 26 && label[i-1]-'a' < 26 {
			return label[:i] + " " + splitCamelCase(label[i:])
		}
	}
	return label
}

// titleMarks holds what ends a label.
var titleMarks = [...]string{":", "：", "(", "（", " — ", " – ", " - ", " → ", " -> "}

// dashOrArrowByte is the first byte, in UTF-8, of a dash, an arrow or a tick.
const dashOrArrowByte = 0xE2

// opensTitleMark holds the first byte of each of titleMarks, not counting a space. 0xEF is that of the wide ones.
// It spares trying them all at every byte.
var opensTitleMark = [256]bool{':': true, '(': true, '-': true, dashOrArrowByte: true, 0xEF: true}

// cutTitle splits a title such as "Status: done" or "Blockers (none)" into its
// label and the offsets of what follows.
func cutTitle(title string) (label string, start, end int) {
	firstLetter := strings.IndexFunc(title, unicode.IsLetter)
	for i := firstLetter + 1; firstLetter >= 0 && i < len(title); i++ {
		if !opensTitleMark[title[i]] || strings.HasPrefix(title[i:], "(s)") {
			continue
		}
		for _, mark := range titleMarks {
			at := i - count(mark[0] == ' ')
			if rest, ok := strings.CutPrefix(title[at:], mark); ok {
				rest = strings.TrimLeft(rest, " *")
				start = len(title) - len(rest)
				if mark == "(" || mark == "（" {
					rest = strings.TrimRight(rest, ")）")
				}
				return title[:at], start, start + len(strings.TrimRight(rest, " *"))
			}
		}
	}
	return title, len(title), len(title)
}
