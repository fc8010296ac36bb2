package report

import (
	"bufio"
	"encoding/xml"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

func jUnitFormat() *Format {
	return &Format{
		Name:    "junit",
		Write:   buffered(writeJUnit),
		Opening: `<\?xml[^>]*>\s*<testsuites name="handofflint"`,
	}
}

type jUnitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	// Errors is always 0. Some readers demand the attribute.
	Errors int `xml:"errors,attr"`
}

type jUnitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	jUnitTotals
	Suites []jUnitSuite `xml:"testsuite"`
}

type jUnitSuite struct {
	jUnitTotals
	Cases []jUnitCase `xml:"testcase"`
}

type jUnitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Failure *jUnitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type jUnitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each repository, with a test for each file.
func writeJUnit(out *bufio.Writer, report *engine.Report, _ Options) error {
	whole := jUnitReport{jUnitTotals: jUnitTotals{Name: "handofflint"}}
	names, parts := split(report, repositoryLabel)
	for _, name := range names {
		var cases []jUnitCase
		for i := range parts[name].Files {
			cases = append(cases, jUnitCaseOf(&parts[name].Files[i]))
		}
		whole.add(Plain(name), cases...)
	}
	// A run can fail although no file does, and readers take a report without tests for a broken one.
	failsAsAWhole := !report.OK && whole.Failures == 0
	if failsAsAWhole || whole.Tests == 0 {
		whole.add("handofflint", jUnitCaseOfRun(report))
	}
	out.WriteString(xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(whole); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

func (r *jUnitReport) add(name string, cases ...jUnitCase) {
	suite := jUnitSuite{jUnitTotals{Name: name, Tests: len(cases)}, cases}
	for _, one := range cases {
		if one.Failure != nil {
			suite.Failures++
		}
	}
	r.Suites = append(r.Suites, suite)
	r.Tests += suite.Tests
	r.Failures += suite.Failures
}

func jUnitCaseOf(file *engine.FileResult) jUnitCase {
	one := jUnitCase{Name: Plain(file.File), Class: "handofflint", File: Plain(file.File)}
	findings := strings.Join(conciseLines(false, file), "\n")
	if file.OK {
		one.Output = findings
		return one
	}
	var gravest engine.Finding
	for _, finding := range file.Findings {
		if finding.Severity > gravest.Severity {
			gravest = finding
		}
	}
	one.Failure = &jUnitFailure{Message: Plain(gravest.Message), Type: gravest.Code, Text: findings}
	return one
}

func jUnitCaseOfRun(report *engine.Report) jUnitCase {
	one := jUnitCase{Name: "the whole run", Class: "handofflint"}
	if report.OK {
		one.Output = summary(report)
	} else {
		one.Failure = &jUnitFailure{Message: summary(report)}
	}
	return one
}
