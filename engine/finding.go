package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/baseline"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// maxListed is how many findings a file lists; the rest are counted.
const maxListed = 1000

// Finding is one fault in one file. Its texts hold no secret, but may hold control characters and markup.
type Finding struct {
	Code     string
	Severity Severity
	Message  string
	File     string
	// Location is "$", a path such as "inputs[0].path", or a section's title.
	Location   string
	Start, End tree.Position // End is exclusive
	Excerpt    Excerpt
	// Fingerprint tells the finding from the others in its file, and stays the same when lines move.
	Fingerprint string
	Fix         []Replacement
	// Tags holds the rule's tags, and any that the rule gave this finding alone.
	Tags []string
	// Locked says that no baseline can hide it.
	Locked bool
}

// HasTag reports whether the finding has a tag.
func (f Finding) HasTag(tag string) bool { return slices.Contains(f.Tags, tag) }

// Excerpt is the source line on which a finding starts, cut around its range if it is long.
type Excerpt struct{ Before, Marked, After string }

// Replacement is one edit of a fix.
type Replacement struct {
	Edit       tree.Edit
	Start, End tree.Position
}

// Issue is a finding as JSON reports have it.
type Issue struct {
	Code      string `json:"code"`
	Location  string `json:"location"`
	Message   string `json:"message"`
	Severity  string `json:"severity"`
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// Issue returns the finding in that form.
func (f Finding) Issue() Issue {
	return Issue{f.Code, f.Location, f.Message, f.Severity.String(), f.File, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column}
}

// finish sorts a document's findings, takes out those that the baseline holds, and lists as many as there is room for.
func (c *check) finish(all []graded, result *FileResult) {
	slices.SortStableFunc(all, func(a, b graded) int {
		return cmp.Or(a.at.Start-b.at.Start, strings.Compare(a.planned.rule.Code, b.planned.rule.Code), a.at.End-b.at.End)
	})
	document, known := c.document, c.run.baselineOf[c.document.source.Project]
	fingerprints := baseline.Fingerprinter{
		Text: document.File.Text, Unstarred: document.concealed.textBefore,
		MarksAt: func(at tree.Range) string { return document.leaks.MarksAt(at, document.Path) },
	}
	room := c.roomFor(all)
	result.OK = true
	for _, f := range all {
		listed := room[f.severity] > 0 || f.planned.watched
		var keys baseline.Keys
		if listed || known != nil {
			keys = fingerprints.Of(f.planned.rule.Code, f.location(), f.at)
		}
		mayHide := f.planned.AllowsBaseline && !slices.ContainsFunc(c.terms.Unhidden, f.planned.rule.HasTag)
		if known != nil && known.Holds(document.source.Absolute, f.planned.rule.Code, keys) && mayHide {
			result.Baselined++
			if f.planned.watched {
				c.excused = append(c.excused, f)
			}
			continue
		}
		result.OK = result.OK && f.severity < f.planned.FailOn
		result.Counts.add(f.severity)
		if listed {
			room[f.severity]--
			result.Findings = append(result.Findings, c.present(f, keys.Fingerprint))
			result.baselineKeys = append(result.baselineKeys, keys.Stored)
		}
	}
	for _, f := range c.excused[:min(len(c.excused), maxListed)] {
		result.Excused = append(result.Excused, c.present(f, ""))
	}
}

// roomFor says how many findings of each severity can be listed. Past the limit, errors go before warnings, and those before notes.
func (c *check) roomFor(all []graded) (room [Never]int) {
	for _, f := range all {
		room[f.severity]++
	}
	if c.run.request.ListAll {
		return room
	}
	left := maxListed
	for severity := Error; severity >= Note; severity-- {
		room[severity] = min(room[severity], left)
		left -= room[severity]
	}
	return room
}

func (f graded) location() string {
	if f.Node == nil {
		return "$"
	}
	return prose.Shorten(f.Node.Location(), 200)
}

func (c *check) present(f graded, fingerprint string) Finding {
	file, rule := c.document.File, f.planned.rule
	finding := Finding{
		Code: rule.Code, Severity: f.severity, File: c.document.Path, Fingerprint: fingerprint,
		// A rule may quote what lies outside the document, such as a commit's subject.
		Message: strings.Clone(secret.Redact(f.Message)), Location: strings.Clone(f.location()),
		Start: file.Position(f.at.Start), End: file.Position(f.at.End), Excerpt: excerpt(file, f.at),
		Tags: slices.Concat(rule.Tags, f.Tags), Locked: !f.planned.AllowsBaseline,
	}
	for _, edit := range f.Fix {
		edit.Range = file.Clamp(edit.Range)
		// It would write the asterisks, unless it was made from the real text.
		if file.Masked(edit.Range) && c.document.concealed.findings[rule.Code] == nil {
			finding.Fix = nil
			break
		}
		finding.Fix = append(finding.Fix, Replacement{edit, file.Position(edit.Range.Start), file.Position(edit.Range.End)})
	}
	return finding
}

func excerpt(file *tree.File, at tree.Range) Excerpt {
	const around, marked = 60, 120
	line := file.Line(at.Start)
	end := min(at.End, line.End)
	// Clones let the document go once it is checked.
	cut := func(start, end int) string {
		r := file.Clamp(tree.Range{Start: start, End: end})
		return strings.Clone(file.Text[r.Start:r.End])
	}
	if end-at.Start > marked {
		end, line.End = at.Start+marked, at.Start+marked
	}
	from, to := max(line.Start, at.Start-around), min(line.End, end+around)
	shown := Excerpt{cut(from, at.Start), cut(at.Start, end), cut(end, to)}
	if from > line.Start {
		shown.Before = "…" + shown.Before
	}
	if to < file.Line(at.Start).End {
		shown.After += "…"
	}
	return shown
}
