package report

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"

	"github.com/handofflint/handofflint/engine"
)

func gitLabFormat() *Format {
	return &Format{
		Name:    "gitlab",
		Write:   buffered(writeGitLab),
		Opening: `\[\s*(\]\s*$|\{[^{]*"check_name":)`,
	}
}

type gitLabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(out *bufio.Writer, report *engine.Report, options Options) error {
	paths, issues := newRootedPaths(report), []gitLabIssue{}
	seen := map[[sha256.Size]byte]bool{}
	for f := range report.Findings() {
		issue := gitLabIssue{Description: Plain(f.Message), CheckName: f.Code, Severity: gitLabSeverity(f.Severity)}
		issue.Location.Path, issue.Location.Lines.Begin = paths.of(f.File), f.Start.Line
		hash := sha256.Sum256([]byte(issue.Location.Path + "\x00" + f.Fingerprint))
		for seen[hash] { // GitLab shows only one of the issues that share a fingerprint
			hash = sha256.Sum256(hash[:])
		}
		seen[hash], issue.Fingerprint = true, hex.EncodeToString(hash[:16])
		issues = append(issues, issue)
	}
	options.noteGaps("gitlab", report, len(issues))
	return EncodeJSON(out, issues)
}

func gitLabSeverity(severity engine.Severity) string {
	switch severity {
	case engine.Error:
		return "major"
	case engine.Warning:
		return "minor"
	}
	return "info"
}
