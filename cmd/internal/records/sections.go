package records

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// checksumsKey notes the texts that flags wrote. A later flag may replace those, and nothing that was written by hand.
const checksumsKey = "checksums"

// paragraphBreak leaves indented lines with the paragraph above them.
var paragraphBreak = regexp.MustCompile(`\n\s*\n(\S)`)

func cutParagraph(text string) (first, rest string) {
	if at := paragraphBreak.FindStringSubmatchIndex(text); at != nil {
		return text[:at[0]], text[at[2]:]
	}
	return text, ""
}

// replaceable returns the part of a section's text that its flag replaces: all of it, but for the context below an objective.
func replaceable(section field) string {
	if section.name == handoff.GoalSection {
		objective, _ := cutParagraph(section.text)
		return objective
	}
	return section.text
}

// checksum ignores spacing, which a formatter may change, and the ticks of steps.
func checksum(section field) string {
	text := oneLine(replaceable(section))
	if section.name == handoff.NextSection {
		text = strings.ReplaceAll(text, "[x] ", "")
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36)
}

func checksumsOf(sections []field) field {
	var sums []string
	for _, section := range sections {
		if section.text != "" {
			sums = append(sums, checksum(section))
		}
	}
	return field{checksumsKey, strings.Join(sums, " ")}
}

// sectionOf returns a section with its own text, which is empty if the record lacks it.
func sectionOf(file *tree.File, title string) field {
	var pieces []string
	if section := handoff.RecordSection(file, title); section != nil {
		for _, piece := range ownText(file, section) {
			pieces = append(pieces, file.Text[piece.Start:piece.End])
		}
	}
	return field{title, strings.Join(pieces, "\n\n")}
}

var listItem = regexp.MustCompile(`^([-*+]|\d+[.)]) `)

// cameFromFlag reports a text that is as a flag left it. In a record without checksums, that is one line or one plain list.
func cameFromFlag(file *tree.File, section field) bool {
	if sums := file.Frontmatter.Get(checksumsKey); sums != nil {
		return slices.Contains(strings.Fields(sums.Text), checksum(section))
	}
	lines := strings.Split(replaceable(section), "\n")
	return len(lines) == 1 || !slices.ContainsFunc(lines, func(line string) bool { return !listItem.MatchString(line) })
}

// isFiller reports a text that says nothing, such as "TBD" or "none". A longer one that is no text has only a flaw.
func isFiller(text string) bool {
	return len(strings.Fields(text)) <= 1 && !handoff.Value{Text: oneLine(text)}.IsText()
}

// revise returns the sections that a draft changes, and the checksums that the record then has.
// It refuses to drop text that no flag wrote, unless the draft says so.
func revise(document *engine.Document, draft Draft) (changed []field, checksums field, err error) {
	var fromFlags []field
	for _, given := range draft.allSections() {
		old := sectionOf(document.File, given.name)
		if given.name == handoff.GoalSection && !draft.Replace {
			given.text = revisedGoal(document.Handoff, old.text, given.text)
		}
		lost := oneLine(replaceable(old))
		isKept := strings.Contains(oneLine(given.text), lost)
		switch own := cameFromFlag(document.File, old); {
		case given.text == "" && own:
			fromFlags = append(fromFlags, old)
		case given.text == "":
			continue
		case own || isFiller(lost) || draft.Replace:
			changed, fromFlags = append(changed, given), append(fromFlags, given)
		case isKept:
			changed = append(changed, given)
		default:
			return nil, field{}, Refuse("nothing was written, as %q in %s holds text that may have been written by hand; "+
				"edit the section yourself, or add --replace to drop that text", given.name, document.Path)
		}
	}
	return changed, checksumsOf(fromFlags), nil
}

// revisedGoal returns the goal's section with a new objective above the context that it has, or nothing if the flag adds nothing.
func revisedGoal(record *handoff.Handoff, old, given string) string {
	if given == "" || isFiller(old) {
		return given
	}
	objective, rest := cutParagraph(given)
	oldObjective, context := cutParagraph(old)
	// An objective that only served to find the record keeps its wording.
	if slices.Contains(record.Record.Work, handoff.WorkObjective(objective)) {
		objective = oldObjective
	}
	paragraphs := []string{objective}
	for rest != "" {
		var paragraph string
		paragraph, rest = cutParagraph(rest)
		if !strings.Contains(oneLine(context), oneLine(paragraph)) {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	revised := strings.TrimSuffix(strings.Join(append(paragraphs, context), "\n\n"), "\n\n")
	if oneLine(revised) == oneLine(old) {
		return ""
	}
	return revised
}
