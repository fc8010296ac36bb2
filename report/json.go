package report

import (
	"bufio"

	"github.com/handofflint/handofflint/engine"
)

func jsonFormat() *Format {
	return &Format{
		Name:    "json",
		Write:   buffered(writeJSON),
		Opening: `\{\s*"ok": \w+,\s*"scope": "handoff_consistency"`,
	}
}

// Issue is a finding as the JSON report has it.
type Issue struct {
	Code      string `json:"code"`
	Location  string `json:"location"`
	Message   string `json:"message"`
	Severity  string `json:"severity"`
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// IssueOf returns a finding's JSON form.
func IssueOf(f engine.Finding) Issue {
	return Issue{f.Code, f.Location, f.Message, f.Severity.String(), f.File, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column}
}

type jsonFile struct {
	File      string           `json:"file"`
	Dialect   string           `json:"dialect"`
	OK        bool             `json:"ok"`
	Freshness engine.Freshness `json:"freshness"`
	Omitted   int              `json:"omitted,omitempty"`
}

type jsonTally struct {
	Held      int `json:"held"`
	Failed    int `json:"failed"`
	Unchecked int `json:"unchecked"`
}

type jsonReport struct {
	OK        bool             `json:"ok"`
	Scope     string           `json:"scope"`
	Freshness engine.Freshness `json:"freshness"`
	Verified  *jsonTally       `json:"verified,omitempty"`
	Issues    []Issue          `json:"issues"`
	Files     []jsonFile       `json:"files"`
}

func writeJSON(out *bufio.Writer, report *engine.Report, _ Options) error {
	whole := jsonReport{
		OK: report.OK, Scope: "handoff_consistency", Freshness: report.Freshness, Verified: (*jsonTally)(report.Verified),
		Issues: []Issue{}, Files: make([]jsonFile, len(report.Files)),
	}
	for finding := range report.Findings() {
		whole.Issues = append(whole.Issues, IssueOf(finding))
	}
	for i, file := range report.Files {
		whole.Files[i] = jsonFile{file.File, string(file.Dialect), file.OK, file.Age.Freshness, file.Counts.Total() - len(file.Findings)}
	}
	return EncodeJSON(out, whole)
}
