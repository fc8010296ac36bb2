package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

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

// finish sorts a document's findings, takes out those that the baseline holds, and lists as many as there is room for.
func (c *check) finish(all []found, result *FileResult) {
	slices.SortStableFunc(all, func(a, b found) int {
		return cmp.Or(a.at.Start-b.at.Start, strings.Compare(a.code, b.code), a.at.End-b.at.End)
	})
	result.OK = true
	result.Counts = Counts{c.unlisted[Error], c.unlisted[Warning], c.unlisted[Note]}
	room := c.roomFor(all)
	var seen map[string]int
	if len(all) > 0 {
		seen = map[string]int{}
	}
	for i := range all {
		f := &all[i]
		listed := room[f.severity] > 0 || f.watched
		var fingerprint, baselineKey, plainKey string
		if listed || c.baseline != nil {
			fingerprint, baselineKey, plainKey = c.fingerprint(f, seen)
		}
		if c.hides(f, baselineKey, fingerprint, plainKey) {
			result.Baselined++
			if f.watched {
				c.excused = append(c.excused, *f)
			}
			continue
		}
		result.OK = result.OK && f.severity < c.profile.failOn(f.code)
		result.Counts.add(f.severity)
		if listed {
			room[f.severity]--
			result.Findings = append(result.Findings, c.present(f, fingerprint))
			result.keepBaselineKey(fingerprint, baselineKey)
			if !c.profile.allowsBaseline(f.code) && !slices.Contains(result.unhideable, f.code) {
				result.unhideable = append(result.unhideable, f.code)
			}
		}
	}
	for _, f := range c.excused[:min(len(c.excused), maxListed)] {
		result.Excused = append(result.Excused, c.present(&f, ""))
	}
}

// roomFor says how many findings of each severity can be listed. Past the limit, errors go before warnings, and those before notes.
func (c *check) roomFor(all []found) (room [Never]int) {
	for _, f := range all {
		room[f.severity]++
	}
	if c.run.options.ListAll {
		return room
	}
	left := maxListed
	for severity := Error; severity >= Note; severity-- {
		room[severity] = min(room[severity], left)
		left -= room[severity]
	}
	return room
}

func (f *found) location() string {
	if f.Node == nil {
		return "$"
	}
	return prose.Shorten(f.Node.Location(), 200)
}

// fingerprint identifies a finding by the starred text, so that reports hold nothing that comes from a secret.
// All secrets of one length look alike there, so the key for a baseline also takes in their marks.
// The plain key is the fingerprint without a team's secrets starred out, which some stored baselines hold.
func (c *check) fingerprint(f *found, seen map[string]int) (fingerprint, baselineKey, plainKey string) {
	identity := f.identityIn(c.document.File.Text)
	fingerprint = hashOccurrence(identity, seen)
	baselineKey, plainKey = fingerprint, fingerprint
	if marks := c.document.leaks.MarksAt(f.at, c.document.Path); marks != "" {
		baselineKey = hashOccurrence(identity+"\x00secret "+marks, seen)
	}
	if before := c.document.concealed.textBefore; before != "" && f.identityIn(before) != identity {
		plainKey = hashOccurrence(f.identityIn(before), seen)
	}
	return fingerprint, baselineKey, plainKey
}

func (f *found) identityIn(document string) string {
	text := document[f.at.Start:min(f.at.End, f.at.Start+200)]
	// An index moves with the lines, so the text stands for it.
	location := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, f.location())
	return f.code + "\x00" + location + "\x00" + strings.Join(strings.Fields(text), " ")
}

// hashOccurrence counts an identity, and returns a hash of it and its count.
func hashOccurrence(identity string, seen map[string]int) string {
	seen[identity]++
	hash := sha256.Sum256([]byte(identity + "\x00" + strconv.Itoa(seen[identity])))
	return hex.EncodeToString(hash[:12])
}

func (c *check) present(f *found, fingerprint string) Finding {
	file := c.document.File
	finding := Finding{
		Code: f.code, Severity: f.severity, File: c.document.Path, Fingerprint: fingerprint,
		// A rule may quote what lies outside the document, such as a commit's subject.
		Message: strings.Clone(secret.Redact(f.Message)), Location: strings.Clone(f.location()),
		Start: file.Position(f.at.Start), End: file.Position(f.at.End), Excerpt: excerpt(file, f.at),
		Tags: slices.Concat(c.profile.rules.find(f.code).Tags, f.Tags),
	}
	for _, edit := range f.Fix {
		edit.Range = file.Clamp(edit.Range)
		// A concealed finding's fix was made from the real text.
		if file.Masked(edit.Range) && c.document.concealed.findings[f.code] == nil {
			finding.Fix = nil // it would write the asterisks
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
