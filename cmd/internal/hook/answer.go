package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// Answer is what the hook has to say, in no client's shape yet. The zero value says nothing.
type Answer struct {
	// Objection asks the model to mend something. At a stop, it keeps the turn going.
	Objection string
	// ForModel is added to the model's context, at a start or after an edit.
	ForModel string
	// ForUser is shown to the person, and never keeps a turn going.
	ForUser string
}

// Write prints the answer, if there is one, as the event's client takes it. Codex refuses any key that it does not know.
func (a Answer) Write(w io.Writer, event Event) error {
	if a == (Answer{}) {
		return nil
	}
	if event.moment == edit && !event.client.objectsToEdits {
		a.Objection, a.ForModel = "", joinLines(a.Objection, a.ForModel)
	}
	var members []string
	add := func(shape, text string) {
		members = append(members, strings.NewReplacer("$TEXT", inJSON(text), "$EVENT", inJSON(event.Name)).Replace(shape))
	}
	if a.Objection != "" {
		add(event.client.objection, a.Objection)
	}
	if a.ForUser != "" {
		add(`"systemMessage": $TEXT`, a.ForUser)
	}
	if a.ForModel != "" {
		add(event.client.context, a.ForModel)
	}
	return report.EncodeJSON(w, json.RawMessage("{"+strings.Join(members, ",")+"}"))
}

func inJSON(text string) string {
	var encoded strings.Builder
	_ = report.EncodeJSON(&encoded, text) // a string always encodes
	return encoded.String()
}

func joinLines(first, second string) string { return strings.TrimSpace(first + "\n" + second) }

// telling adds a message for the person, which may be empty.
func (a Answer) telling(message string) Answer {
	a.ForUser = joinLines(message, a.ForUser)
	return a
}

// Failure tells the person why nothing was checked, and lets the agent go on.
func Failure(program string, err error) Answer {
	return Answer{ForUser: listing(program+" could not check:", strings.Split(err.Error(), "\n"), "")}
}

// listing joins the lines that fit. Claude Code cuts at 10,000 characters, so what matters most must come first.
func listing(heading string, lines []string, seeAll string) string {
	return listingWithin(maxBytes, heading, lines, seeAll)
}

const maxBytes = 8500

func listingWithin(maxBytes int, heading string, lines []string, seeAll string) string {
	const maxLine = 1000
	text, size := heading, len(inJSON(heading))
	for i, line := range lines {
		line = prose.Shorten(report.Plain(line), maxLine)
		size += len(inJSON(line))
		if size > maxBytes {
			return fmt.Sprintf("%s\n%d more not listed.%s", text, len(lines)-i, seeAll)
		}
		text += "\n" + line
	}
	return text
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
	return Answer{Objection: v.text(program, advice)}
}
