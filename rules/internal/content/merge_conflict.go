package content

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var mergeConflict = &engine.Rule{
	Code:    "merge_conflict",
	Summary: "No conflict markers are left in the handoff",
	Tags:    []string{tag.Content},
	Why:     "Two people changed the handoff, and the receiver gets both versions with no way to tell which holds. Markers shown in a code fence are fine.",
	Example: engine.Example{
		Bad:  sample.State + "## Next steps\n\n<<<<<<< HEAD\nReplay Monday's export.\n=======\nRoll the queue back.\n>>>>>>> rollback\n",
		Good: sample.State + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		file := pass.File
		if file.Syntax == tree.JSON {
			return // there, markers are an input_error
		}
		markers := func(marker string) (lines []tree.Range) {
			for at := range occurrences(file.Text, marker) {
				if at > 0 && file.Text[at-1] != '\n' || file.Enclosing(at).Kind == tree.Code {
					continue
				}
				if line := file.Line(at); strings.HasPrefix(file.Text[at+len(marker):line.End]+" ", " ") {
					lines = append(lines, line)
				}
			}
			return lines
		}
		conflicts := markers("<<<<<<<")
		if len(conflicts) == 0 {
			conflicts = markers(">>>>>>>")
		}
		for _, line := range conflicts {
			pass.Report(file.At(line), "a merge conflict is left here; keep the version that holds, and remove the markers")
		}
	},
}
