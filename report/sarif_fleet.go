package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

const (
	// maxSARIFRuns is the most that GitHub code scanning takes in one file.
	maxSARIFRuns = 20
	// sarifRoot stands for the root of a run's repository.
	sarifRoot = "SRCROOT"
)

// sarifRuns gives each repository a run of its own, which is whole enough to be uploaded alone.
func sarifRuns(report *engine.Report, options Options) (runs []sarifRun) {
	paths := newRootedPaths(report)
	if !paths.several {
		return []sarifRun{sarifRunOf(report, options, func(file string) sarifArtifact { return sarifArtifact{URI: uriOf(paths.of(file))} })}
	}
	roots, parts := split(report, func(file *engine.FileResult) string { return paths.roots[file.File] })
	for _, root := range roots {
		part := parts[root]
		// Every rule's help in each of 200 runs would take tens of megabytes.
		part.Rules = brokenRules(part)
		run := sarifRunOf(part, options, func(file string) sarifArtifact {
			return sarifArtifact{URI: uriOf(paths.from(root, file)), Base: sarifRoot}
		})
		// GitHub takes what stands before the last slash as the category, and refuses two runs that share one.
		run.Automation = &sarifAutomation{ID: "handofflint/" + Plain(paths.from(paths.workdir, root)) + "/"}
		run.Bases = map[string]sarifArtifact{sarifRoot: {URI: folderURI(root)}}
		runs = append(runs, run)
	}
	if len(runs) > maxSARIFRuns && options.Notices != nil {
		const notice = "handofflint: the sarif report has %d runs, and GitHub takes %d in a file; upload each run to its own repository\n"
		fmt.Fprintf(options.Notices, notice, len(runs), maxSARIFRuns)
	}
	return runs
}

// brokenRules returns the rules that have a finding.
func brokenRules(report *engine.Report) []*engine.Rule {
	broken := map[string]bool{}
	for finding := range report.Findings() {
		broken[finding.Code] = true
	}
	return slices.DeleteFunc(slices.Clone(report.Rules), func(rule *engine.Rule) bool { return !broken[rule.Code] })
}

func folderURI(absolute string) string {
	return "file:///" + uriOf(strings.Trim(filepath.ToSlash(absolute), "/")) + "/"
}
