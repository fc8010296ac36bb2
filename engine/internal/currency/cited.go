package currency

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// citedSigns looks at what became of the files that the handoff rests on.
// That cited code has changed says little, as unrelated work touches the same files.
func (q *inquiry) citedSigns() []sign {
	cited := q.citedByBase()
	var gone, revised sign
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.known {
			continue
		}
		for _, name := range e.files.work {
			isCited := slices.ContainsFunc(cited[path.Base(name)], func(written string) bool { return means(written, name) })
			if !isCited || q.isHandoff(name) {
				continue
			}
			if gone.weight == 0 && q.isGone(name, cited[path.Base(name)]) && !e.files.isOldName[name] {
				gone = sign{weight: citedGone, reason: fmt.Sprintf("%s, which it cites, is gone", prose.Quote(q.Inert(name)))}
			}
			if revised.weight == 0 && isWorkingDocument(name) && q.checkout.Exists(name) {
				reason := fmt.Sprintf("%s changes %s, which it cites", q.describe(e.Commit), prose.Quote(q.Inert(name)))
				revised = sign{weight: citedRevised, reason: reason}
			}
		}
	}
	return slices.DeleteFunc([]sign{gone, revised}, func(s sign) bool { return s.weight == 0 })
}

// citedByBase returns the paths that the handoff cites, as written, by their last part.
func (q *inquiry) citedByBase() map[string][]string {
	cited := map[string][]string{}
	seen := map[string]bool{}
	for _, citation := range q.Citations {
		written := path.Clean(citation.Text)
		base := path.Base(written)
		if citation.Kind == handoff.PathCitation && !seen[written] {
			seen[written] = true
			cited[base] = append(cited[base], written)
		}
	}
	return cited
}

// isGone reports whether a file was cited, and no other answers to the citation.
func (q *inquiry) isGone(name string, cited []string) bool {
	return !q.checkout.Exists(name) && slices.ContainsFunc(cited, func(written string) bool {
		namesakes, _ := q.checkout.EndingIn(written) // the list of files was read when the checkout was opened
		return written == name || means(written, name) && len(namesakes) == 0
	})
}

// means reports whether a path, as written, names a file in full or by its end.
func means(written, name string) bool { return name == written || strings.HasSuffix(name, "/"+written) }

// isWorkingDocument leaves out the documents that any work may change.
func isWorkingDocument(name string) bool {
	title, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return isDocument(name) && !slices.Contains([]string{"readme", "changelog", "contributing", "agents", "claude"}, title)
}
