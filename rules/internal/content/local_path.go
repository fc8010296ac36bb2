package content

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var localPath = &engine.Rule{
	Code:     "local_path",
	Summary:  "The receiver is not sent to a temporary or home folder",
	Tags:     []string{tag.Content},
	Severity: engine.Note,
	Why:      "Such a path is on the writer's machine, and a temporary one may be gone even there. Each kind of folder is reported once per file.",
	Example: engine.Example{
		Bad:  sample.State + "The totals are in /tmp/export-totals.csv.\n\n" + sample.Next,
		Good: sample.State + "The totals are in reports/export-totals.csv.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		text := pass.File.Text
		for i, start := range firstLocalPaths(text) {
			if start == len(text) {
				continue
			}
			kind := localFolders[i]
			name := pathAt(text, start)
			// Where a step needs the file, that is the fault to mend.
			isNeeded := slices.ContainsFunc(neededTemporaries(pass.Handoff), func(need handoff.Value) bool { return need.Text == name })
			if !isNeeded {
				pass.Report(pass.File.At(tree.Range{Start: start, End: start + len(name)}), "%s is in %s", prose.Quote(name), kind.advice)
			}
		}
	},
}

var localFolders = [...]struct {
	prefixes []string
	advice   string
}{
	{
		temporaryFolders,
		"a temporary folder, which the receiver will not have; commit the file, or copy what matters into the handoff",
	},
	{
		[]string{"/home/", "/Users/", "/root/", "~/", `C:\Users`, `C:\\Users`},
		"a home folder, which the receiver may not have; write the path from the repository's root",
	},
}

// firstLocalPaths returns the offset of the first path in each of the localFolders, or the text's length where there is none.
func firstLocalPaths(text string) (first [len(localFolders)]int) {
	for i := range first {
		first[i] = len(text)
	}
	for _, opener := range [...]string{"/", "~/", `C:\`, "%TEMP%"} {
		for at := range occurrences(text, opener) {
			opensWord := at == 0 || strings.IndexByte(" \n\t`\"'(=[|:", text[at-1]) >= 0
			if !opensWord || strings.HasPrefix(text[at:], "~/.") { // everyone has their own dotfiles
				continue
			}
			standsHere := func(prefix string) bool { return strings.HasPrefix(text[at:], prefix) }
			for i, kind := range localFolders {
				if at < first[i] && slices.ContainsFunc(kind.prefixes, standsHere) {
					first[i] = at
				}
			}
		}
	}
	return first
}
