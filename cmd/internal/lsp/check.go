package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

// outcome is what a check found in a snapshot.
type outcome struct {
	snapshot
	isHandoff bool
	marks     []mark
	// failure is why nothing could be checked: as a rule, a fault in the configuration or a script.
	failure error
}

// mark is a finding, at its place in the editor's text.
type mark struct {
	engine.Finding
	rule *engine.Rule
	at   protocol.Range
	// verifiedOnly marks a finding that the plain check does not have.
	verifiedOnly bool
}

func (s snapshot) check(ctx context.Context, last *outcome) *outcome {
	result := &outcome{snapshot: s}
	result.marks, result.failure = guarded(func() ([]mark, error) {
		found, err := s.folder.plain.Finds(s.path)
		if err != nil {
			result.isHandoff, _ = s.folder.unconfigured.Finds(s.path) // only a configuration can make it fail
			return nil, err
		}
		result.isHandoff = found || s.isBrokenForNow(last)
		if !result.isHandoff {
			return nil, s.ownFault()
		}
		marks, err := s.lint(ctx, s.folder.plain)
		if err != nil {
			return nil, err
		}
		return s.verified.addTo(marks, s.text), nil
	})
	return result
}

// isBrokenForNow reports a file that only its content marks as a handoff, in the middle of an edit that makes it unreadable.
func (s snapshot) isBrokenForNow(last *outcome) bool {
	return last != nil && last.isHandoff && tree.Parse(s.path, []byte(s.text.content)).Fault != nil
}

// ownFault lets a script show its faults while no handoff is open.
func (s snapshot) ownFault() error {
	if !mayBeSetting(s.path) {
		return nil
	}
	_, err := s.folder.plain.Settings(s.path)
	return err
}

func (s snapshot) lint(ctx context.Context, linter *engine.Linter) ([]mark, error) {
	result, err := linter.CheckBytesContext(ctx, s.path, []byte(s.text.content))
	if err != nil {
		return nil, err
	}
	var marks []mark
	for finding := range result.Findings() {
		marks = append(marks, mark{Finding: finding, rule: result.Rule(finding.Code), at: s.text.rangeOf(finding.Start, finding.End)})
	}
	return marks, nil
}

// marksAt returns the marks that touch a range.
func (o *outcome) marksAt(at protocol.Range) []mark {
	return slices.DeleteFunc(slices.Clone(o.marks), func(m mark) bool {
		return precedes(m.at.End, at.Start) || precedes(at.End, m.at.Start)
	})
}
