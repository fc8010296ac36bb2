package records

import (
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// CompletePlain gives a free-form Markdown handoff the status complete, and adds any evidence.
// A line that gave another status is rewritten, and what it said is returned.
func (k Keeper) CompletePlain(document *engine.Document, completion Completion) (was string, err error) {
	if err := checkText(field{"--evidence", completion.Evidence}); err != nil {
		return "", err
	}
	if hasStatusField(document.Handoff, completion) {
		was = document.Handoff.StatusText.Text
	}
	// Under a title such as "Phase 2", a bare "complete" would speak of that phase alone.
	for _, words := range [...]string{"complete", "all work is complete"} {
		edit := addStatus(document, words)
		if was != "" {
			edit = replaceStatus(document, words)
		}
		// The old status may have been "blocked", so the blockers are read without it.
		stated, err := k.Linter.LoadBytes(document.Path, document.File.Apply(edit))
		if err != nil || stated.Handoff == nil {
			continue
		}
		marks, err := k.resolveBlockers(stated, completion.Resolved)
		if err != nil {
			return "", err
		}
		changed := stated.File.Apply(append(marks, addEvidence(stated.File, completion.Evidence)...)...)
		closed, err := k.Linter.LoadBytes(document.Path, changed)
		if err != nil || closed.Handoff == nil || closed.Handoff.Status != handoff.Complete {
			continue
		}
		if err := atomicfile.Replace(filepath.FromSlash(document.Path), document.File.Apply(), changed); err != nil {
			return "", Refusal{err}
		}
		return was, nil
	}
	return "", Refuse(`%s was not changed, as it would not read as complete; give it the line "Status: complete" by hand`, document.Path)
}

// mostBareWords is the length of a status that has no remark, as "not yet started" has none.
const mostBareWords = 3

// replaceStatus keeps a status that has a remark, in brackets after the new one.
func replaceStatus(document *engine.Document, words string) tree.Edit {
	status := document.Handoff.StatusText
	place := status.Node.TextRange
	if len(prose.Words(status.Text)) > mostBareWords {
		words += " (was " + document.File.Text[place.Start:place.End] + ")"
	}
	return tree.Edit{Range: place, Text: words}
}

// hasStatusField reports a short status that may be rewritten. A longer text is an account, and is kept.
// So is one that is the only word of a blocker, until the user calls that resolved.
func hasStatusField(h *handoff.Handoff, completion Completion) bool {
	const longestLabelled = 60
	status := h.StatusText
	switch {
	case !status.Stated() || status.Node.Kind == tree.Section || status.Node.Text != status.Text || strings.Contains(status.Text, "\n"):
		return false
	case status.Node == h.FirmBlocker().Node && !completion.Resolved:
		return false
	case status.Node.Key == "":
		return h.Status != "" && len(prose.Words(status.Text)) <= mostBareWords
	}
	return len(status.Text) <= longestLabelled
}

// addStatus puts a paragraph after the title, or else after the frontmatter, or else at the start of the file.
func addStatus(document *engine.Document, words string) tree.Edit {
	file, line := document.File, "Status: "+words
	var end int
	switch title := document.Handoff.Title.Node; {
	case title != nil && title.Kind == tree.Section:
		end = headingEnd(file, title)
	case file.Frontmatter != nil:
		end = blockEnd(file, file.Frontmatter)
	default:
		return insertAt(0, line+"\n\n")
	}
	if rest := strings.TrimPrefix(file.Text[end:], "\n"); rest != "" && !strings.HasPrefix(rest, "\n") {
		line += "\n"
	}
	return insertAt(end, "\n\n"+line)
}

// addEvidence extends the section of that name, or makes one at the end.
func addEvidence(file *tree.File, evidence string) []tree.Edit {
	const title = "Evidence"
	if !isEvidence(evidence) {
		return nil
	}
	for node := range file.Root.All() {
		if node.Kind == tree.Section && strings.EqualFold(node.Key, title) {
			return extendSection(file, node, sectionText(evidence))
		}
	}
	return []tree.Edit{insertAt(len(strings.TrimRight(file.Text, "\n")), "\n\n## "+title+"\n\n"+sectionText(evidence))}
}
