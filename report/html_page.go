package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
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
	switch row.standing {
	case live:
		t.Live++
	case overtaken:
		t.Overtaken++
	case closed:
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

// standing sorts handoffs by how much they matter to a receiver.
type standing uint8

const (
	live standing = iota
	overtaken
	closed
)

type handoffRow struct {
	*engine.FileResult
	// Name is the path within the repository.
	Name       string
	State, Age string
	// Unlisted counts the findings past the limit.
	Unlisted int
	Unfolded bool
	standing standing
	updated  time.Time
}

// fewHandoffs is how many fit on a screen or two with their findings unfolded, and manyHandoffs how many do as rows.
const fewHandoffs, manyHandoffs = 5, 100

func newPage(report *engine.Report, now time.Time) page {
	p := page{Outcome: outcome(report), Made: now.UTC().Format("2006-01-02 15:04 UTC"), Rules: ruleBars(report)}
	parts := map[string]*repositoryPart{}
	for i := range report.Files {
		row := newRow(&report.Files[i], now)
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
			return cmp.Or(cmp.Compare(a.standing, b.standing), b.Counts.Errors-a.Counts.Errors, b.updated.Compare(a.updated))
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

func newRow(file *engine.FileResult, now time.Time) handoffRow {
	row := handoffRow{FileResult: file, Unlisted: file.Counts.Total() - len(file.Findings)}
	row.Name = strings.TrimPrefix(file.File, file.Repository+"/")
	gist := file.Gist
	if gist == nil {
		if file.Found == nil {
			row.State = "unreadable"
		}
		return row
	}
	row.State, row.updated, row.Age = stateOf(gist), gist.Updated, ageOf(gist.Updated, now)
	if gist.Ended {
		row.standing = closed
	} else if file.Currency != nil && file.Currency.State == handoff.Overtaken {
		row.standing = overtaken
	}
	return row
}

func stateOf(gist *engine.Gist) string {
	switch gist.Status {
	case handoff.Blocked, handoff.Superseded, handoff.Cancelled, handoff.Complete:
		return string(gist.Status)
	}
	if gist.Ended {
		return "finished"
	}
	return "open"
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
