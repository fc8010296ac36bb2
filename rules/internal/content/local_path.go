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
		var first [len(localFolders)]int // each kind's offset, plus 1
		for _, opener := range [...]string{"/", "~/", `C:\`, "%TEMP%"} {
			for at := range occurrences(text, opener) {
				if at > 0 && strings.IndexByte(" \n\t`\"'(=[|:", text[at-1]) < 0 || strings.HasPrefix(text[at:], "~/.") { // everyone has their own dotfiles
					continue
				}
				for i, kind := range localFolders {
					if (first[i] == 0 || at < first[i]) && slices.ContainsFunc(kind.prefixes, func(prefix string) bool { return strings.HasPrefix(text[at:], prefix) }) {
						first[i] = at + 1
					}
				}
			}
		}
		for i, kind := range localFolders {
			if first[i] == 0 {
				continue
			}
			start := first[i] - 1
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
