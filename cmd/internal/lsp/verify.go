package lsp

import (
	"context"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine/repo"
)

// verification is how verifying changed the findings of one text. It is carried over to later texts, until the next save.
type verification struct {
	text  *text
	added []carried
	// withdrawn holds the fingerprints of the plain findings that verifying takes back, or words otherwise.
	withdrawn map[string]bool
}

// carried is a finding that only verifying gives.
type carried struct {
	mark
	span span
	// cited says that it is about the very path, commit or branch that it marks.
	cited bool
}

// verify returns a plain check's outcome, completed by a new verification.
// That outcome has no verification where there is nothing to verify, or where verifying fails.
func (o *outcome) verify(ctx context.Context) *outcome {
	_, inRepository := repo.Root(filepath.Dir(o.folder.workspace.Abs(o.path)))
	if !inRepository || !o.isHandoff || o.failure != nil {
		return o
	}
	result := *o
	result.verified, _ = guarded(func() (*verification, error) { return o.compareChecks(ctx, o.marks) })
	result.marks = result.verified.addTo(slices.Clone(o.marks), o.text)
	return &result
}

func (s snapshot) compareChecks(ctx context.Context, plain []mark) (*verification, error) {
	verified, err := s.lint(ctx, s.folder.verifying)
	if err != nil {
		return nil, err
	}
	result := &verification{text: s.text, withdrawn: map[string]bool{}}
	for _, m := range missingFrom(verified, plain) {
		result.withdrawn[m.Fingerprint] = true
	}
	added := missingFrom(plain, verified)
	if len(added) == 0 {
		return result, nil
	}
	citations, err := s.citedRanges()
	for _, m := range added {
		m.verifiedOnly = true
		result.added = append(result.added, carried{mark: m, span: s.text.spanOf(m.at), cited: citations[m.at]})
	}
	return result, err
}

func (s snapshot) citedRanges() (map[protocol.Range]bool, error) {
	document, err := s.folder.plain.LoadBytes(s.path, []byte(s.text.content))
	if err != nil {
		return nil, err
	}
	ranges := map[protocol.Range]bool{}
	for _, citation := range document.Citations() {
		if citation.Node != nil {
			ranges[s.text.rangeOfNode(document.File, citation.Node)] = true
		}
	}
	return ranges, nil
}

// missingFrom returns those of the marks that a list lacks.
func missingFrom(list, marks []mark) []mark {
	known := map[[3]string]bool{}
	identity := func(m mark) [3]string { return [3]string{m.Fingerprint, m.Message, m.Severity.String()} }
	for _, m := range list {
		known[identity(m)] = true
	}
	return slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return known[identity(m)] })
}

// addTo completes the plain findings of a text, which may have been edited since. The verification may be nil.
func (v *verification) addTo(marks []mark, now *text) []mark {
	if v == nil {
		return marks
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool { return v.withdrawn[m.Fingerprint] })
	if len(v.added) == 0 {
		return marks
	}
	changes := diff(v.text.content, now.content)
	// A path that is cited twice has two findings with one message, and each needs a place of its own.
	places := map[string]map[span]bool{}
	for _, finding := range v.added {
		if places[finding.Message] == nil {
			places[finding.Message] = map[span]bool{}
		}
		taken := places[finding.Message]
		moved, ok := changes.follow(finding.span, finding.cited, taken)
		if !ok || taken[moved] {
			continue
		}
		taken[moved] = true
		finding.at = now.rangeAt(moved)
		if len(changes.hunks) > 0 {
			finding.Fix = nil // its positions are those of the old text
		}
		marks = append(marks, finding.mark)
	}
	return marks
}
