package resume

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Some tools write one pause twice: as data for themselves, and as Markdown for people. The two files are one handoff.

// pause is what tells whether two free-form files stand for the same one.
type pause struct {
	isData bool
	step   string
	// time is zero unless the file states a time of day.
	time time.Time
	// texts holds the values of a data file, among which may be its twin's path.
	texts []string
}

// pause returns nil for a file that was named, which gets its own answer, and for a strict dialect, which has no twin.
func (r reading) pause() *pause {
	h := r.Handoff
	if h == nil || !h.IsFreeform() || r.result.Reason == "" {
		return nil
	}
	p := &pause{isData: r.File.Syntax != tree.Markdown}
	if len(h.NextSteps) > 0 {
		p.step = strings.Join(prose.Words(h.NextSteps[0].Text), " ")
	}
	if h.Updated.Valid && h.Updated.Latest.Sub(h.Updated.Earliest) <= time.Minute {
		p.time = h.Updated.Earliest
	}
	if p.isData {
		for _, member := range r.File.Root.Children {
			p.texts = append(p.texts, member.Text)
		}
	}
	return p
}

// isTwin wants two of three signs: the same first step, the same time, and a link from the data to the prose.
func isTwin(data, page *Entry) bool {
	const writing = 2 * time.Minute
	sameStep := data.pause.step != "" && data.pause.step == page.pause.step
	sameTime := !data.pause.time.IsZero() && data.pause.time.Sub(page.pause.time).Abs() <= writing
	if sameStep == sameTime {
		return sameStep
	}
	folder := path.Dir(page.File)
	pointsAtPage := func(text string) bool {
		way := "/" + path.Clean(text)
		return strings.Contains(text, "/") && (strings.HasSuffix("/"+page.File, way) || strings.HasSuffix("/"+folder, way))
	}
	return path.Dir(data.File) == folder || slices.ContainsFunc(data.pause.texts, pointsAtPage)
}

// mergeTwins keeps one of each pair, which names the other. That is the data file, unless the page has worse news.
func mergeTwins[T any](all []T, entryOf func(T) *Entry, isWorse func(a, b T) bool) []T {
	var data, pages []int
	for i := range all {
		if p := entryOf(all[i]).pause; p != nil && p.isData {
			data = append(data, i)
		} else if p != nil {
			pages = append(pages, i)
		}
	}
	dropped := map[int]bool{}
	for _, kept := range data {
		at := slices.IndexFunc(pages, func(page int) bool { return isTwin(entryOf(all[kept]), entryOf(all[page])) })
		if at < 0 {
			continue
		}
		twin := pages[at]
		pages = slices.Delete(pages, at, at+1)
		if isWorse(all[twin], all[kept]) {
			kept, twin = twin, kept
		}
		entry, other := entryOf(all[kept]), entryOf(all[twin])
		entry.Twin, entry.TwinFile, entry.Suspect = other.ShownName(), other.File, entry.Suspect || other.Suspect
		dropped[twin] = true
	}
	merged := all[:0]
	for i, one := range all {
		if !dropped[i] {
			merged = append(merged, one)
		}
	}
	return merged
}
