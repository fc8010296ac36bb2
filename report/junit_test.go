package report_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

type jUnit struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Cases    []struct {
		Name    string `xml:"name,attr"`
		Failure string `xml:"failure"`
		Output  string `xml:"system-out"`
	} `xml:"testsuite>testcase"`
}

func jUnitOf(t *testing.T, result *engine.Report) (read jUnit) {
	t.Helper()
	out, _ := render(t, "junit", result)
	if err := xml.Unmarshal([]byte(out), &read); err != nil {
		t.Fatalf("%v in:\n%s", err, out)
	}
	return read
}

func TestJUnitIsXMLWhateverTheText(t *testing.T) {
	for _, text := range append([]string{"]]></failure>", "\xff\xc0", "\uFFFE\uFFFF", `"'&#0;`}, hostileTexts...) {
		result := reportOf(engine.Finding{Code: "echo", Severity: engine.Error, File: text, Message: text})
		result.Files[0].File, result.Files[0].Repository = text, text
		// XML has no way to write these two.
		want := strings.NewReplacer("\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD").Replace(report.Plain(text))
		read := jUnitOf(t, result)
		if len(read.Cases) != 1 || read.Cases[0].Name != want || !strings.Contains(read.Cases[0].Failure, "error: "+want) {
			t.Errorf("%q is read back as %+v", text, read)
		}
	}
}

func TestJUnitFailsAsTheRunDoes(t *testing.T) {
	warned := jUnitOf(t, checkText(t, "HANDOFF.md", "echo kiln\n", "echo"))
	if warned.Tests != 1 || warned.Failures != 0 || !strings.Contains(warned.Cases[0].Output, "warning: kiln") {
		t.Errorf("a warning that passes gives %+v", warned)
	}
	for ok, failures := range map[bool]int{true: 0, false: 1} {
		if empty := jUnitOf(t, &engine.Report{OK: ok}); empty.Tests != 1 || empty.Failures != failures {
			t.Errorf("a run without files, with OK %t, gives %+v", ok, empty)
		}
	}
}
