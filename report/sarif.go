package report

import (
	"bufio"
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

func sarifFormat() *Format {
	return &Format{
		Name:    "sarif",
		Write:   buffered(writeSARIF),
		Opening: `\{\s*"\$schema": ?"[^"]*sarif`,
	}
}

// GitHub code scanning refuses a file that goes past these.
const (
	maxSARIFResults     = 25_000
	maxSARIFDescription = 1024
)

func writeSARIF(out *bufio.Writer, report *engine.Report, options Options) error {
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return EncodeJSON(out, sarifLog{schema, "2.1.0", sarifRuns(report, options)})
}

func sarifRunOf(report *engine.Report, options Options, locate func(file string) sarifArtifact) sarifRun {
	findings := slices.SortedStableFunc(report.Findings(), func(a, b engine.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	findings = findings[:min(len(findings), maxSARIFResults)]
	options.noteGaps("sarif", report, len(findings))

	driver := sarifDriver{
		Name: "handofflint", Version: cmp.Or(options.Version, "0.0.0"),
		InformationURI: "https://github.com/handofflint/handofflint", Rules: make([]sarifRule, len(report.Rules)),
	}
	indexes := make(map[string]int, len(report.Rules))
	for i, rule := range report.Rules {
		driver.Rules[i], indexes[rule.Code] = sarifRuleOf(rule), i
	}
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: make([]sarifResult, len(findings))}
	run.Tool.Driver = driver
	for i, f := range findings {
		run.Results[i] = sarifResultOf(f, indexes[f.Code], locate(f.File))
	}
	return run
}

func sarifRuleOf(rule *engine.Rule) sarifRule {
	// GitHub may count a character as two units, and shortening adds an ellipsis.
	brief := func(text string) sarifText { return sarifText{Text: prose.Shorten(text, maxSARIFDescription/2-1)} }
	summary, help := cmp.Or(strings.TrimSpace(rule.Summary), rule.Code), Explanation(rule)
	lead, _, _ := strings.Cut(strings.TrimSpace(rule.Why), "\n\n")
	described := sarifRule{
		ID: rule.Code, Help: sarifText{help, help}, HelpURI: rule.URL,
		ShortDescription: brief(summary), FullDescription: brief(cmp.Or(lead, summary)),
	}
	severity, _ := rule.Default("")
	described.DefaultConfiguration.Level = severity.String()
	if severity == engine.Off {
		described.DefaultConfiguration.Level = "none"
	}
	described.Properties.Tags = []string{"handoff"}
	if rule.SecuritySeverity > 0 {
		described.Properties.Tags = append(described.Properties.Tags, "security")
		described.Properties.SecuritySeverity = strconv.FormatFloat(rule.SecuritySeverity, 'f', 1, 64)
	}
	return described
}

func sarifResultOf(f engine.Finding, ruleIndex int, file sarifArtifact) sarifResult {
	result := sarifResult{
		RuleID: f.Code, RuleIndex: ruleIndex, Level: f.Severity.String(), Message: sarifMessage(cmp.Or(f.Message, f.Code)),
		Locations:           []sarifLocation{{sarifPlace{file, regionOf(f.Start, f.End)}}},
		PartialFingerprints: map[string]string{"handofflint/v1": f.Fingerprint},
	}
	if len(f.Fix) > 0 {
		change := sarifChange{ArtifactLocation: file}
		for _, r := range f.Fix {
			change.Replacements = append(change.Replacements, sarifReplacement{regionOf(r.Start, r.End), sarifText{Text: r.Edit.Text}})
		}
		result.Fixes = []sarifFix{{sarifText{Text: "Make the edit that handofflint --fix makes."}, []sarifChange{change}}}
	}
	return result
}

// sarifMessage escapes what SARIF reads even in plain text: {0} is a placeholder, and [text](target) a link.
func sarifMessage(text string) sarifText {
	text = strings.ReplaceAll(strings.ReplaceAll(Plain(text), "{", "{{"), "}", "}}")
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "](", `\]\(`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: text}
}

func regionOf(start, end tree.Position) sarifRegion {
	return sarifRegion{start.Line, start.UTF16Column, end.Line, end.UTF16Column}
}

func uriOf(path string) string {
	parts := strings.Split(secret.Redact(path), "/")
	for i, part := range parts {
		// A colon would make the first part a scheme.
		parts[i] = strings.ReplaceAll(url.PathEscape(part), ":", "%3A")
	}
	return strings.Join(parts, "/")
}
