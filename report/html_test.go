package report

import (
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

func TestThePagePutsTheWorstAndTheLiveFirst(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	report := &engine.Report{Files: []engine.FileResult{
		{File: "a/1.md", Repository: "a"}, {File: "b/1.md", Repository: "b", Counts: engine.Counts{Errors: 1}},
		{File: "b/2.md", Repository: "b"}, {File: "b/3.md", Repository: "b"}, {File: "b/4.md", Repository: "b"},
	}}
	entries := []resume.Entry{
		{File: "a/1.md", State: resume.Active, Standing: resume.Open},
		{File: "b/1.md", State: resume.Completed, Standing: resume.Closed},
		{File: "b/2.md", State: resume.Active, Standing: resume.Overtaken},
		{File: "b/3.md", State: resume.Active, Standing: resume.Open, Written: now.AddDate(0, 0, -9)},
		{File: "b/4.md", State: resume.Active, Standing: resume.Blocked, Written: now},
	}
	var got []string
	for _, part := range newPage(report, entries, now).Repositories {
		for _, row := range part.Rows {
			got = append(got, strings.TrimSpace(row.File+" "+row.State+" "+row.Age))
		}
	}
	want := []string{"b/4.md blocked under a day", "b/3.md open 9 days", "b/2.md overtaken", "b/1.md closed", "a/1.md open"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestThePageKeepsTextAsText(t *testing.T) {
	const markup = `"></td><img src=//x.example onerror=go()>`
	report := &engine.Report{Files: []engine.FileResult{{
		File: markup, Repository: markup, Counts: engine.Counts{Errors: 1},
		Findings: []engine.Finding{{Code: "odd", Severity: engine.Error, Message: markup, Excerpt: engine.Excerpt{Before: markup, Marked: markup, After: markup}}},
	}}}
	entry := resume.Entry{
		File: markup, Objective: markup, Owner: markup, NextStep: markup,
		Currency: &resume.Currency{State: handoff.Overtaken, Reasons: []string{markup}},
	}
	var page strings.Builder
	if err := writeHTML(&page, report, Options{Handoffs: []resume.Entry{entry}}); err != nil {
		t.Fatal(err)
	}
	const places = 10
	if got := page.String(); strings.Contains(got, "<img") || strings.Count(got, "&lt;img") != places {
		t.Error(got)
	}
}
