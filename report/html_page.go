package report

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/resume"
)

// page is what the HTML report shows.
type page struct {
	tally
	Outcome, AsOf string
	// Causes says why the run failed.
	Causes       []string
	Rules        []*ruleBar
	Repositories []*repositoryPart
}

// tally counts handoffs and their findings.
type tally struct {
	Handoffs  int
	Standings map[resume.Standing]int
	engine.Counts
}

func (t *tally) add(row handoffRow) {
	if t.Standings == nil {
		t.Standings = map[resume.Standing]int{}
	}
	t.Handoffs++
	t.Standings[row.Standing]++
	t.Counts = sum(t.Counts, row.Counts)
}

type repositoryPart struct {
	tally
	// Way leads to the repository from the working folder. It is empty where the name says as much.
	Name, Way string
	// Unfolded is set where the page is short enough to show the handoffs at once.
	Unfolded bool
	Rows     []handoffRow
}

// handoffRow is an entry of the list, with what the check found in its file and in its twin.
type handoffRow struct {
	resume.Entry
	// Name is the path within the repository.
	Name, Age string
	Findings  []engine.Finding
	Counts    engine.Counts
	Unfolded  bool
}

// Unlisted counts the findings past the limit.
func (r handoffRow) Unlisted() int { return r.Counts.Total() - len(r.Findings) }

// fewHandoffs is how many fit on a screen or two with their findings unfolded, and manyHandoffs how many do as rows.
const fewHandoffs, manyHandoffs = 5, 100

func newPage(report *engine.Report, options Options) page {
	now := *cmp.Or(options.AsOf, new(time.Now()))
	p := page{
		Outcome: outcome(report), AsOf: now.UTC().Format("2006-01-02 15:04 UTC"), Causes: causes(report, options), Rules: ruleBars(report),
	}
	parts := map[string]*repositoryPart{}
	paths := newRootedPaths(report)
	for entry, files := range filesByEntry(report, options.Handoffs) {
		row := newRow(*entry, files)
		way := files[0].Repository
		root := paths.absolute(way)
		if within := paths.from(root, row.File); filepath.IsLocal(within) {
			row.Name = within
		}
		row.Age, row.Unfolded = ageOf(row.Written, now), len(report.Files) <= fewHandoffs
		if parts[way] == nil {
			parts[way] = newRepositoryPart(way, root)
		}
		parts[way].Rows = append(parts[way].Rows, row)
		parts[way].add(row)
		p.add(row)
	}
	p.Counts = report.Counts // a quiet report's rows have only some
	p.Repositories = slices.SortedFunc(maps.Values(parts), func(a, b *repositoryPart) int {
		return cmp.Or(b.Errors-a.Errors, b.Warnings-a.Warnings, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Way, b.Way))
	})
	for _, part := range p.Repositories {
		part.Unfolded = len(parts) == 1 || p.Handoffs <= manyHandoffs
		slices.SortFunc(part.Rows, func(a, b handoffRow) int { return resume.ByStanding(a.Entry, b.Entry) })
	}
	return p
}

// filesByEntry gives each entry its file and its twin. A file that is in no entry gets one, as its findings must be seen.
func filesByEntry(report *engine.Report, entries []resume.Entry) map[*resume.Entry][]engine.FileResult {
	entryOf := map[string]*resume.Entry{}
	for i, entry := range entries {
		entryOf[entry.File], entryOf[entry.TwinFile] = &entries[i], &entries[i]
	}
	files := map[*resume.Entry][]engine.FileResult{}
	for _, file := range report.Files {
		entry := cmp.Or(entryOf[file.File], &resume.Entry{File: file.File, Stated: resume.Invalid, Standing: resume.NotChecked})
		files[entry] = append(files[entry], file)
	}
	return files
}

func newRow(entry resume.Entry, files []engine.FileResult) handoffRow {
	const longestTopic = 160
	row := handoffRow{Entry: entry, Name: entry.File}
	row.Title, row.Objective = prose.Shorten(cmp.Or(entry.Title, entry.Objective), longestTopic), prose.Shorten(entry.Objective, longestTopic)
	if strings.Contains(row.Title, row.Objective) {
		row.Objective = ""
	}
	for _, file := range files {
		row.Findings, row.Counts = append(row.Findings, file.Findings...), sum(row.Counts, file.Counts)
	}
	if entry.Suspect {
		// Any rule's message may quote the text.
		for i := range row.Findings {
			row.Findings[i].Message, row.Findings[i].Excerpt = "", engine.Excerpt{Before: resume.Withheld}
		}
	}
	return row
}

func newRepositoryPart(way, root string) *repositoryPart {
	name := filepath.Base(root)
	switch way {
	case "":
		return &repositoryPart{Name: "Outside a repository"}
	case ".", name:
		return &repositoryPart{Name: name}
	}
	return &repositoryPart{Name: name, Way: way}
}

func causes(report *engine.Report, options Options) (all []string) {
	var withErrors, withoutErrors int
	for _, file := range report.Files {
		if !file.OK && file.Counts.Errors > 0 {
			withErrors++
		} else if !file.OK {
			withoutErrors++
		}
	}
	if withErrors > 0 {
		all = append(all, "found errors in "+count(withErrors, "file"))
	}
	if withoutErrors > 0 {
		all = append(all, "found warnings or notes in "+count(withoutErrors, "file")+" whose settings make them fail")
	}
	if options.Cause != "" {
		all = append(all, options.Cause)
	}
	if outcome(report) == reported {
		all = append(all, "found errors, but is set to fail on nothing")
	}
	return all
}

func ageOf(written, now time.Time) string {
	const day = 24 * time.Hour
	if written.IsZero() {
		return ""
	}
	switch age := now.Sub(written); {
	case age < -day:
		return "dated ahead"
	case age < day:
		return "under a day old"
	default:
		return count(int(age/day), "day") + " old"
	}
}

// ruleBar is one bar of the chart. It has the colour of the rule's gravest finding, and a Width in per cent of the longest.
type ruleBar struct {
	Code         string
	Rule         *engine.Rule
	Severity     engine.Severity
	Count, Width int
}

func ruleBars(report *engine.Report) []*ruleBar {
	byCode := map[string]*ruleBar{}
	for finding := range report.Findings() {
		if byCode[finding.Code] == nil {
			byCode[finding.Code] = &ruleBar{Code: finding.Code, Rule: report.Rule(finding.Code)}
		}
		bar := byCode[finding.Code]
		bar.Count, bar.Severity = bar.Count+1, max(bar.Severity, finding.Severity)
	}
	bars := slices.SortedFunc(maps.Values(byCode), func(a, b *ruleBar) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })
	for _, bar := range bars {
		bar.Width = 100 * bar.Count / bars[0].Count
	}
	return bars
}
