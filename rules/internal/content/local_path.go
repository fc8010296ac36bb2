package content

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var localPath = &engine.Rule{
	Code:     "local_path",
	Summary:  "The receiver is not sent to a temporary or home folder",
	Severity: engine.Note,
	Why:      "Such a path is on the writer's machine, and a temporary one may be gone even there. Each kind of folder is reported once per file.",
	Example: engine.Example{
		Bad:  sample.State + "The totals are in /tmp/export-totals.csv.\n\n" + sample.Next,
		Good: sample.State + "The totals are in reports/export-totals.csv.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		reportFirst(pass, "a temporary folder, which the receiver will not have; commit the file, or copy what matters into the handoff",
			"/tmp/", "/var/tmp/", "/var/folders/", "/private/tmp/", "%TEMP%")
		reportFirst(pass, "a home folder, which the receiver may not have; write the path from the repository's root",
			"/home/", "/Users/", "/root/", "~/", `C:\Users`, `C:\\Users`)
	},
}

func reportFirst(pass *engine.Pass, advice string, folders ...string) {
	text := pass.File.Text
	first := len(text)
	for _, folder := range folders {
		// Searching from the second character skips the many slashes of other paths.
		for at := range occurrences(text[:first], folder[1:]) {
			start := at - 1
			if start < 0 || text[start] != folder[0] || start > 0 && !strings.ContainsRune(" \n\t`\"'(=[|:", rune(text[start-1])) {
				continue
			}
			if !strings.HasPrefix(text[start:], "~/.") { // everyone has their own dotfiles
				first = start
				break
			}
		}
	}
	if first == len(text) {
		return
	}
	length := strings.IndexAny(text[first:], " \n\t`\"'),|")
	if length < 0 {
		length = len(text) - first
	}
	name := strings.TrimRight(text[first:first+length], ".:")
	pass.Report(pass.File.At(tree.Range{Start: first, End: first + len(name)}), "%s is in %s", prose.Quote(name), advice)
}
