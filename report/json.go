package report

import (
	"bufio"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

func jsonFormat() *Format {
	return &Format{
		Name:    "json",
		Write:   buffered(writeJSON),
		Opening: `\{\s*"ok": \w+,\s*"scope": "handoff_consistency"`,
	}
}

type jsonFile struct {
	File      string            `json:"file"`
	Dialect   string            `json:"dialect"`
	OK        bool              `json:"ok"`
	Freshness handoff.Freshness `json:"freshness"`
	Omitted   int               `json:"omitted,omitempty"`
}

type jsonTally struct {
	Held      int `json:"held"`
	Failed    int `json:"failed"`
	Unchecked int `json:"unchecked"`
}

type jsonReport struct {
	OK        bool              `json:"ok"`
	Scope     string            `json:"scope"`
	Freshness handoff.Freshness `json:"freshness"`
	Verified  *jsonTally        `json:"verified,omitempty"`
	Issues    []engine.Issue    `json:"issues"`
	Files     []jsonFile        `json:"files"`
}

func writeJSON(out *bufio.Writer, report *engine.Report, _ Options) error {
	whole := jsonReport{
		OK: report.OK, Scope: "handoff_consistency", Freshness: report.Freshness, Verified: (*jsonTally)(report.Verified),
		Issues: []engine.Issue{}, Files: make([]jsonFile, len(report.Files)),
	}
	for finding := range report.Findings() {
		whole.Issues = append(whole.Issues, finding.Issue())
	}
	for i, file := range report.Files {
		whole.Files[i] = jsonFile{file.File, string(file.Dialect), file.OK, file.Age.Freshness, file.Counts.Total() - len(file.Findings)}
	}
	return EncodeJSON(out, whole)
}
