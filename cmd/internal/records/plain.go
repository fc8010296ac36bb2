package records

import (
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// CompletePlain gives a free-form Markdown handoff the status complete, and adds any evidence at its end.
// A line that gave another status is rewritten, and what it said is returned.
func (k Keeper) CompletePlain(document *engine.Document, completion Completion) (was string, err error) {
	file, status := document.File, document.Handoff.StatusText
	if err := checkText(field{"--evidence", completion.Evidence}); err != nil {
		return "", err
	}
	edits, err := k.resolveBlockers(document, completion.Resolved)
	if err != nil {
		return "", err
	}
	if isEvidence(completion.Evidence) {
		edits = append(edits, insertAt(len(strings.TrimRight(file.Text, "\n")), "\n\n## Evidence\n\n"+sectionText(completion.Evidence)))
	}
	// Under a title such as "Phase 2", a bare "complete" would speak of that phase alone.
	for _, words := range [...]string{"complete", "all work is complete"} {
		edit := insertAt(endOfHead(document), "\n\nStatus: "+words)
		if edit.Range.Start == 0 {
			edit.Text = "Status: " + words + "\n\n"
		}
		if isStatusField(document.Handoff) {
			edit, was = tree.Edit{Range: status.Node.TextRange, Text: words}, status.Text
		}
		changed := file.Apply(append(edits, edit)...)
		closed, err := k.Linter.LoadBytes(document.Path, changed)
		if err != nil {
			return "", err
		}
		if closed.Handoff == nil || closed.Handoff.Status != handoff.Complete {
			continue
		}
		if err := atomicfile.Replace(filepath.FromSlash(document.Path), file.Apply(), changed); err != nil {
			return "", Refusal{err}
		}
		return was, nil
	}
	return "", Refuse(`%s was not changed, as it would not read as complete; give it the line "Status: complete" by hand`, document.Path)
}

// isStatusField reports a short status of one line that has its own label. A longer text is an account, and is kept.
func isStatusField(h *handoff.Handoff) bool {
	status := h.StatusText
	const longest = 60
	hasLabel := status.Stated() && status.Node.Key != "" && status.Node.Kind != tree.Section && status.Node.Text == status.Text
	return hasLabel && status.Node != h.FirmBlocker().Node && len(status.Text) <= longest && !strings.Contains(status.Text, "\n")
}

// endOfHead returns the end of the title's line, or else of the frontmatter, or else the start of the file.
func endOfHead(document *engine.Document) int {
	file, end := document.File, 0
	if title := document.Handoff.Title.Node; title != nil && strings.HasPrefix(title.Raw(), "#") {
		end = file.Line(title.Range.Start).End
	} else if file.Frontmatter != nil {
		end = file.Line(len(strings.TrimRight(file.Text[:file.Frontmatter.Range.End], "\n"))).End
	}
	return end
}
