package find

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/tree"
)

// isOwnOutput reports a baseline, or a report that handofflint wrote. Such a file is often named like "handoff-report.md".
func isOwnOutput(file *tree.File) bool {
	if file.Syntax == tree.Markdown {
		return isWrittenReport(file.Text)
	}
	root := file.Root
	if root != nil && root.Kind == tree.Array && len(root.Children) > 0 {
		return hasKeys(root.Children[0], "check_name", "fingerprint")
	}
	isBaseline := hasKeys(root, "version", "findings") && len(root.Children) == 2
	isCheck, isSARIF := hasKeys(root, "ok", "scope", "issues"), hasKeys(root, "$schema", "runs")
	isResume, isList := hasKeys(root, "classification", "handoffs"), hasKeys(root, "handoffs") && len(root.Children) == 1
	return isBaseline || isCheck || isSARIF || isResume || isList
}

func hasKeys(object *tree.Node, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return object.Get(key) == nil })
}

// isWrittenReport asks for both ends of a text report, as a handoff may start by quoting one.
func isWrittenReport(text string) bool {
	if strings.HasPrefix(text, "### handofflint: ") {
		return true
	}
	hasSummary := strings.Contains(text, " warnings, ") || strings.Contains(text, " warning, ")
	return hasSummary && textReport().MatchString(text)
}

var textReport = sync.OnceValue(func() *regexp.Regexp {
	const findings = `(?:.+:\d+:\d+: (?:error|warning|note): .* \[\w+\]\n(?: +\d* \|.*\n)*\n?)*`
	const closing = `(?:(?:The errors do not|The baseline hides|Claims:|A pass means|Read as) .*\n)*`
	return regexp.MustCompile(`^` + findings + `[A-Z]+: \d+ errors?, .*\n` + closing + `$`)
})
