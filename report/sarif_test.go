package report_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tree"
)

type region struct{ StartLine, StartColumn, EndLine, EndColumn int }

type message struct{ Text, Markdown string }

type sarifRun struct {
	Tool struct {
		Driver struct {
			Version string
			Rules   []struct {
				ID                                      string
				ShortDescription, FullDescription, Help message
				Properties                              struct {
					Tags     []string
					Security string `json:"security-severity"`
				}
			}
		}
	}
	Results []struct {
		RuleID, Level string
		RuleIndex     int
		Message       message
		Locations     []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           region
			}
		}
		PartialFingerprints map[string]string
		Fixes               []struct {
			ArtifactChanges []struct {
				Replacements []struct {
					DeletedRegion   region
					InsertedContent message
				}
			}
		}
	}
}

func sarifOf(t *testing.T, result *engine.Report) sarifRun {
	t.Helper()
	out, _ := render(t, "sarif", result)
	return decode[struct{ Runs []sarifRun }](t, out).Runs[0]
}

func TestSARIFDescribesEveryRule(t *testing.T) {
	result := checkText(t, "HANDOFF.md", "text\n", "echo")
	result.Rules = append(result.Rules, &engine.Rule{Code: "long", Why: strings.Repeat("😀", 2000)})
	run := sarifOf(t, result)
	if driver := run.Tool.Driver; run.Results == nil || driver.Version != "1.2.3" || len(driver.Rules) != len(result.Rules) {
		t.Fatalf("results %v, version %s, %d rules", run.Results, driver.Version, len(driver.Rules))
	}
	for i, rule := range run.Tool.Driver.Rules {
		length := len(utf16.Encode([]rune(rule.FullDescription.Text)))
		if rule.ShortDescription.Text == "" || length == 0 || length > 1024 || rule.Help.Text == "" || rule.Help.Markdown == "" {
			t.Errorf("%s is not described as GitHub wants: %+v", rule.ID, rule)
		}
		score, _ := strconv.ParseFloat(rule.Properties.Security, 64)
		if score != result.Rules[i].SecuritySeverity || slices.Contains(rule.Properties.Tags, "security") != (score > 0) {
			t.Errorf("%s has %+v", rule.ID, rule.Properties)
		}
	}
}

func TestSARIFResults(t *testing.T) {
	run := sarifOf(t, checkText(t, "HANDOFF.md", "😀 echo é\n", "echo"))
	first := run.Results[0]
	if got := first.Locations[0].PhysicalLocation.Region; got != (region{1, 4, 1, 10}) || first.Level != "warning" || run.Tool.Driver.Rules[first.RuleIndex].ID != "echo" {
		t.Errorf("got %+v", first)
	}
	moved := sarifOf(t, checkText(t, "HANDOFF.md", "\nmore\n\n😀 echo é\n", "echo")).Results[0]
	if key := "handofflint/v1"; first.PartialFingerprints[key] == "" || first.PartialFingerprints[key] != moved.PartialFingerprints[key] {
		t.Errorf("the fingerprint went from %v to %v", first.PartialFingerprints, moved.PartialFingerprints)
	}
	if got := sarifOf(t, checkText(t, "empty.json", "")).Results[0].Locations[0].PhysicalLocation.Region; got != (region{1, 1, 1, 1}) {
		t.Errorf("an empty file has the region %v", got)
	}
}

func TestSARIFFix(t *testing.T) {
	edit := engine.Replacement{Edit: tree.Edit{Text: "new"}, Start: tree.Position{Line: 2, UTF16Column: 3}, End: tree.Position{Line: 2, UTF16Column: 6}}
	run := sarifOf(t, reportOf(engine.Finding{Code: "echo", Severity: engine.Error, Fix: []engine.Replacement{edit}}))
	if got := run.Results[0].Fixes[0].ArtifactChanges[0].Replacements[0]; got.DeletedRegion != (region{2, 3, 2, 6}) || got.InsertedContent.Text != "new" {
		t.Errorf("got %+v", got)
	}
}

func TestSARIFKeepsTheMostSevere(t *testing.T) {
	findings := slices.Repeat([]engine.Finding{{Code: "echo", Severity: engine.Note}}, 25_001)
	out, notices := render(t, "sarif", reportOf(append(findings, engine.Finding{Code: "echo", Severity: engine.Error})...))
	results := decode[struct{ Runs []sarifRun }](t, out).Runs[0].Results
	if len(results) != 25_000 || results[0].Level != "error" || !strings.Contains(notices, "2 more findings cut") {
		t.Errorf("%d results, the first a %s; it says %q", len(results), results[0].Level, notices)
	}
}

func TestSARIFNamesFilesFromTheRoot(t *testing.T) {
	top := t.TempDir()
	ruletest.Write(t, top, engine.File{Name: "repo/docs/x"}, engine.File{Name: "other/x"}, engine.File{Name: "plain/x"})
	ruletest.Git(t, top, "init -q repo", "init -q other")
	for _, c := range []struct{ workdir, name, want string }{
		{"repo/docs", "été #1 100%.json", "docs/%C3%A9t%C3%A9%20%231%20100%25.json"},
		{"repo/docs", "../a:b.json", "a%3Ab.json"},
		{"repo", "stdin", "stdin"},
		{"repo", "../other/a.json", "a.json"},
		{"plain", filepath.Join(top, "repo/docs/a.json"), "docs/a.json"},
		{"plain", "sub/a.json", "sub/a.json"},
	} {
		t.Chdir(filepath.Join(top, c.workdir))
		if got := sarifOf(t, checkText(t, c.name, "")).Results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; got != c.want {
			t.Errorf("in %s, %s is %s, want %s", c.workdir, c.name, got, c.want)
		}
	}
}

// TestSARIFSchema validates the reports that .ci/checks/sarif has written.
func TestSARIFSchema(t *testing.T) {
	if os.Getenv("SARIF_SCHEMA") == "" {
		t.Skip("SARIF_SCHEMA does not name the OASIS schema")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(os.Getenv("SARIF_SCHEMA"))
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("SARIF_REPORTS"), "*.sarif"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d reports; %v", len(paths), err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err == nil {
			err = schema.Validate(decode[any](t, string(data)))
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
		t.Logf("%s: %d results", filepath.Base(path), strings.Count(string(data), `"ruleId"`))
	}
}
