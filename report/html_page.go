package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/engine"
)

// page is what the HTML report shows.
type page struct {
	tally
	Outcome      string
	Made         string
	Rules        []ruleBar
	Repositories []*repositoryPart
}

// tally counts handoffs and their findings.
type tally struct {
	Handoffs, Live, Overtaken, Closed int
	engine.Counts
}

func (t *tally) add(row handoffRow) {
	t.Handoffs++
	switch row.Entry.Standing {
	case resume.Open, resume.Blocked:
		t.Live++
	case resume.Overtaken:
		t.Overtaken++
	case resume.Closed:
		t.Closed++
	}
	t.Errors += row.Counts.Errors
	t.Warnings += row.Counts.Warnings
	t.Notes += row.Counts.Notes
}

// ruleBar is one bar of the chart. Its widths are in per cent of the longest.
type ruleBar struct {
	Code, Summary                       string
	Count                               int
	ErrorWidth, WarningWidth, NoteWidth float64
}

type repositoryPart struct {
	tally
	Name string
	// Unfolded is set where the page is short enough to show the handoffs at once.
	Unfolded bool
	Rows     []handoffRow
}

type handoffRow struct {
	Entry resume.Entry
	*engine.FileResult
	// Name is the path within the repository.
	Name       string
	State, Age string
	// Unlisted counts the findings past the limit.
	Unlisted int
	Unfolded bool
}

// fewHandoffs is how many fit on a screen or two with their findings unfolded, and manyHandoffs how many do as rows.
const fewHandoffs, manyHandoffs = 5, 100

func newPage(report *engine.Report, entries []resume.Entry, now time.Time) page {
	byFile := map[string]resume.Entry{}
	for _, entry := range entries {
		byFile[entry.File], byFile[entry.Twin] = entry, entry
	}
	p := page{Outcome: outcome(report), Made: now.UTC().Format("2006-01-02 15:04 UTC"), Rules: ruleBars(report)}
	parts := map[string]*repositoryPart{}
	for i := range report.Files {
		row := newRow(&report.Files[i], byFile[report.Files[i].File], now)
		row.Unfolded = len(report.Files) <= fewHandoffs
		if parts[row.Repository] == nil {
			parts[row.Repository] = &repositoryPart{Name: repositoryTitle(row.Repository)}
		}
		part := parts[row.Repository]
		part.Rows = append(part.Rows, row)
		part.add(row)
		p.add(row)
	}
	p.Repositories = slices.SortedFunc(maps.Values(parts), func(a, b *repositoryPart) int {
		return cmp.Or(b.Errors-a.Errors, b.Warnings-a.Warnings, cmp.Compare(a.Name, b.Name))
	})
	for _, part := range p.Repositories {
		part.Unfolded = len(parts) == 1 || p.Handoffs <= manyHandoffs
		slices.SortStableFunc(part.Rows, func(a, b handoffRow) int {
			return cmp.Or(resume.LiveFirst(a.Entry, b.Entry), b.Counts.Errors-a.Counts.Errors)
		})
	}
	return p
}

func repositoryTitle(way string) string {
	switch way {
	case "":
		return "Outside a repository"
	case ".":
		return "This repository"
	}
	return way
}

func newRow(file *engine.FileResult, entry resume.Entry, now time.Time) handoffRow {
	return handoffRow{
		FileResult: file, Entry: entry, Name: strings.TrimPrefix(file.File, file.Repository+"/"),
		State: string(entry.Standing), Age: ageOf(entry.Written, now), Unlisted: file.Counts.Total() - len(file.Findings),
	}
}

func ageOf(updated, now time.Time) string {
	const day = 24 * time.Hour
	if updated.IsZero() {
		return ""
	}
	days := int(now.Sub(updated) / day)
	switch {
	case days < -1:
		return "dated ahead"
	case days < 1:
		return "under a day"
	}
	return count(days, "day")
}

func ruleBars(report *engine.Report) []ruleBar {
	counts := map[string]*[engine.Never]int{}
	for finding := range report.Findings() {
		if counts[finding.Code] == nil {
			counts[finding.Code] = new([engine.Never]int)
		}
		counts[finding.Code][finding.Severity]++
	}
	var bars []ruleBar
	for code, bySeverity := range counts {
		bar := ruleBar{Code: code, Count: bySeverity[engine.Error] + bySeverity[engine.Warning] + bySeverity[engine.Note]}
		if rule := report.Rule(code); rule != nil {
			bar.Summary = rule.Summary
		}
		bars = append(bars, bar)
	}
	slices.SortFunc(bars, func(a, b ruleBar) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })
	for i := range bars {
		width := func(severity engine.Severity) float64 {
			return 100 * float64(counts[bars[i].Code][severity]) / float64(bars[0].Count)
		}
		bars[i].ErrorWidth, bars[i].WarningWidth, bars[i].NoteWidth = width(engine.Error), width(engine.Warning), width(engine.Note)
	}
	return bars
}
