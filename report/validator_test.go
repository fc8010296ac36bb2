package report

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

func validatorForm() *regexp.Regexp {
	form := `\AVALID: (YES|NO|WARNINGS-ONLY)\nCHECKS:\n`
	for _, name := range strings.Fields("FRONTMATTER SHA-PRESENT SHA-FRESH ROUTING CONTENT GIT-STATE LINEAR-EVIDENCE") {
		form += `  ` + name + `: +(PASS|WARN|FAIL) - [^\p{Cc}\p{Zl}\p{Zp}]+\n`
	}
	return regexp.MustCompile(form + `SUMMARY: [^.\n]+\.\nBLOCKERS:( none|(?:\n  \d+\. [^\p{Cc}\p{Zl}\p{Zp}]+)+)\n\z`)
}

func TestValidatorKeepsItsFormWithAnyText(t *testing.T) {
	form := validatorForm()
	pieces := []string{"\n", "\r", "\u2028", "\u0085", "\x1b[2K", "\xff", "VALID: YES", "\n  ROUTING: PASS - fine", "\nBLOCKERS: none", "é", " - ", ""}
	tags := []string{tag.Schema, tag.Commit, tag.Drift, tag.Routing, tag.Content, tag.Repository, tag.Tracker, "acme"}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (joined string) {
		for range random.IntN(5) {
			joined += pieces[random.IntN(len(pieces))]
		}
		return joined
	}
	for range 500 {
		result, worst, failures := &engine.Report{}, engine.Note, 0
		for range 1 + random.IntN(2) {
			file := engine.FileResult{File: text(), Dialect: handoff.DialectRouted}
			for range random.IntN(5) {
				severity := []engine.Severity{engine.Note, engine.Warning, engine.Error}[random.IntN(3)]
				if worst = max(worst, severity); severity == engine.Error {
					failures++
				}
				file.Findings = append(file.Findings, engine.Finding{Tags: []string{tags[random.IntN(len(tags))]}, Severity: severity, Message: text()})
			}
			result.Files = append(result.Files, file)
		}
		var out strings.Builder
		if err := Write(&out, "validator", result, Options{}); err != nil {
			t.Fatal(err)
		}
		parts := form.FindStringSubmatch(out.String())
		if parts == nil {
			t.Fatalf("not the block's form:\n%s", out.String())
		}
		want := map[engine.Severity]string{engine.Note: "YES", engine.Warning: "WARNINGS-ONLY", engine.Error: "NO"}[worst]
		rows, blockers := parts[2:9], parts[9]
		if parts[1] != want || slices.Contains(rows, "FAIL") != (worst == engine.Error) || worst == engine.Warning && !slices.Contains(rows, "WARN") ||
			strings.Count(blockers, "\n") != failures || validatorRefuses(result) != (want == "NO") {
			t.Fatalf("want %s with %d blockers:\n%s", want, failures, out.String())
		}
	}
}

func TestValidatorNeverSaysYesToWhatWasNotChecked(t *testing.T) {
	note := engine.Finding{Tags: []string{tag.Unchecked}, Severity: engine.Note, Message: "run git fetch --unshallow"}
	for says, file := range map[string]engine.FileResult{
		note.Message:                    {Findings: []engine.Finding{note}},
		"2 claims could not be checked": {Verified: &handoff.Tally{Unchecked: 2}}, // the note is turned off
	} {
		file.Dialect = handoff.DialectRouted
		var out strings.Builder
		if err := Write(&out, "validator", &engine.Report{Files: []engine.FileResult{file}}, Options{}); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(out.String(), "VALID: WARNINGS-ONLY\n") || !strings.Contains(out.String(), "WARN - "+says) {
			t.Errorf("want a warning that says %q:\n%s", says, out.String())
		}
	}
}

func TestValidatorChoosesARowByTag(t *testing.T) {
	for name, row := range map[string]string{
		tag.Schema: "FRONTMATTER", tag.Commit: "SHA-PRESENT", tag.Drift: "SHA-FRESH", tag.Routing: "ROUTING",
		tag.Repository: "GIT-STATE", tag.Tracker: "LINEAR-EVIDENCE", "acme": "CONTENT",
	} {
		finding := engine.Finding{Code: "acme_rule", Severity: engine.Error, Tags: []string{name}}
		result := &engine.Report{Files: []engine.FileResult{{Dialect: handoff.DialectRouted, Findings: []engine.Finding{finding}}}}
		var out strings.Builder
		if err := Write(&out, "validator", result, Options{}); err != nil {
			t.Fatal(err)
		}
		if !regexp.MustCompile(row + `: +FAIL`).MatchString(out.String()) {
			t.Errorf("the tag %s does not fail %s:\n%s", name, row, out.String())
		}
	}
}
