package hook

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// Answer holds only keys that both agents know, since Codex refuses any other. The zero value says nothing.
type Answer struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// ForUser is shown to the person, and never keeps a turn going.
	ForUser  string        `json:"systemMessage,omitempty"`
	ForModel *addedContext `json:"hookSpecificOutput,omitempty"`
}

type addedContext struct {
	Event string `json:"hookEventName"`
	Text  string `json:"additionalContext"`
}

// Write prints the answer, if there is one.
func (a Answer) Write(w io.Writer) error {
	if a == (Answer{}) {
		return nil
	}
	return report.EncodeJSON(w, a)
}

// telling adds a message for the person, which may be empty.
func (a Answer) telling(message string) Answer {
	a.ForUser = strings.TrimSpace(message + "\n" + a.ForUser)
	return a
}

// Failure tells the person why nothing was checked, and lets the agent go on.
func Failure(program string, err error) Answer {
	return Answer{ForUser: listing(program+" could not check:", strings.Split(err.Error(), "\n"), "")}
}

// listing joins the lines that fit. Claude Code cuts at 10,000 characters, so what matters most must come first.
func listing(heading string, lines []string, seeAll string) string {
	const maxBytes, maxLine = 8500, 1000
	var text, encoded strings.Builder
	text.WriteString(heading)
	_ = report.EncodeJSON(&encoded, heading) // a string always encodes
	for i, line := range lines {
		line = prose.Shorten(report.Plain(line), maxLine)
		_ = report.EncodeJSON(&encoded, line)
		if encoded.Len() > maxBytes {
			fmt.Fprintf(&text, "\n%d more not listed.%s", len(lines)-i, seeAll)
			break
		}
		text.WriteString("\n" + line)
	}
	return text.String()
}

// verdict is what a check found, without its notes.
type verdict struct {
	failed bool
	// lines has the errors first. Among those, each kind of fault in each file comes before any repeat.
	lines  []string
	counts engine.Counts
}

func verdictOn(files []engine.FileResult) verdict {
	type ranked struct {
		*engine.Finding
		repeats int
	}
	var v verdict
	var findings []ranked
	for _, file := range files {
		v.failed = v.failed || !file.OK
		v.counts.Errors += file.Counts.Errors
		v.counts.Warnings += file.Counts.Warnings
		seen := map[string]int{}
		for i, finding := range file.Findings {
			if finding.Severity > engine.Note {
				findings = append(findings, ranked{&file.Findings[i], seen[finding.Code]})
				seen[finding.Code]++
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.repeats-b.repeats) })
	for _, f := range findings {
		line := fmt.Sprintf("%s:%d:%d: %s [%s] %s", f.File, f.Start.Line, f.Start.Column, f.Severity, f.Code, f.Message)
		if f.Location != "$" {
			line += " (at " + f.Location + ")"
		}
		v.lines = append(v.lines, line)
	}
	return v
}

func (v verdict) text(program, advice string) string {
	found := prose.Count(v.counts.Errors, "error") + " and " + prose.Count(v.counts.Warnings, "warning")
	heading := fmt.Sprintf("%s found %s. %s", program, found, advice)
	return listing(heading, v.lines, " Run `"+program+" --verify FILE` to see all.")
}

// block says that the file is saved, because Codex puts the reason in place of the edit's result.
func (v verdict) block(program string) Answer {
	advice := "The handoff is saved, but fails. Mend it with what is true: say what was not done, and invent no evidence. " +
		"`" + program + " explain CODE` gives an example."
	return Answer{Decision: "block", Reason: v.text(program, advice)}
}
