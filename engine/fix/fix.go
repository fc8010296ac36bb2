// Package fix makes the edits that findings suggest, and keeps only those that mend a finding and add none.
package fix

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

// Change is what the fixes make of one file.
type Change struct {
	File string
	// Before and After are the whole file, in its own encoding and with its secrets. Save them, but do not print them.
	Before, After []byte
	// Made counts the fixes in After.
	Made int
	// Withheld counts those that were left out because they would add a finding, or mend none.
	Withheld int
	// Unfinished says that the limit of work was reached while fixes were left.
	Unfinished bool
}

// File fixes a file until no fix is left that helps. It reads through the linter's workspace, so an unsaved
// text counts, and it writes nothing.
func File(ctx context.Context, linter *engine.Linter, path string) (Change, error) {
	document, err := linter.Load(path)
	if err != nil {
		return Change{}, err
	}
	file := document.File
	if file.Text == "" && file.Fault != nil {
		return Change{}, fmt.Errorf("cannot fix %s: %w", path, file.Fault)
	}
	// Without edits, Apply gives the bytes as they were saved.
	name, data := document.Path, file.Apply()
	// Some faults show one at a time, each for a whole check. The limit keeps the work linear.
	const maxBytes, leastCost = 8 * tree.MaxBytes, 4096
	m := mender{ctx: ctx, linter: linter, name: name, checksLeft: maxBytes / max(len(data), leastCost)}
	current, err := m.check(data)
	if err != nil {
		return Change{}, err
	}
	change := Change{File: name, Before: data}
	for {
		better, err := m.improve(current, current.fixes())
		if err != nil {
			return Change{}, err
		}
		if better == nil {
			break
		}
		current = better
		change.Made += better.made
	}
	change.After = current.data
	left := len(current.fixes())
	change.Unfinished = left > 0 && m.checksLeft <= 0
	if !change.Unfinished {
		change.Withheld = left
	}
	return change, nil
}

type mender struct {
	ctx        context.Context
	linter     *engine.Linter
	name       string
	checksLeft int
}

// version is a state of the file, with its findings.
type version struct {
	data     []byte
	findings []engine.Finding
	made     int // the fixes that led to it from the one before
}

func (m *mender) check(data []byte) (*version, error) {
	m.checksLeft--
	result, err := m.linter.Run(m.ctx, engine.Request{Unsaved: []engine.File{{Name: m.name, Text: string(data)}}, ListAll: true})
	if err != nil {
		return nil, err
	}
	return &version{data: data, findings: slices.Collect(result.Findings())}, nil
}

// improve makes all the fixes at once. Where that does not help, it looks by halves for some that do.
func (m *mender) improve(current *version, fixes []engine.Finding) (*version, error) {
	if len(fixes) == 0 || m.checksLeft <= 0 {
		return nil, nil
	}
	edits, made := editsOf(fixes)
	next, err := m.check(tree.Parse(m.name, current.data).Apply(edits...))
	switch {
	case err != nil:
		return nil, err
	case next.betterThan(current, fixes[0]):
		next.made = made
		return next, nil
	case len(fixes) == 1:
		return nil, nil
	}
	half := len(fixes) / 2
	next, err = m.improve(current, fixes[:half])
	if next != nil || err != nil {
		return next, err
	}
	return m.improve(current, fixes[half:])
}

// fixes returns the findings that have one. A fault in the syntax goes first and alone, as the rest is read past it by guess.
func (v *version) fixes() []engine.Finding {
	if fault := v.syntaxFault(); fault != nil && len(fault.Fix) > 0 {
		return []engine.Finding{*fault}
	}
	return slices.DeleteFunc(slices.Clone(v.findings), func(f engine.Finding) bool { return len(f.Fix) == 0 })
}

func (v *version) syntaxFault() *engine.Finding {
	i := slices.IndexFunc(v.findings, func(f engine.Finding) bool { return f.Code == engine.InputError })
	if i >= 0 {
		return &v.findings[i]
	}
	return nil
}

// betterThan asks for fewer findings and no new one. After a fix to the syntax it asks only
// that reading gets further: what the unreadable line hid was there before.
func (v *version) betterThan(old *version, fixed engine.Finding) bool {
	if fixed.Code == engine.InputError {
		fault := v.syntaxFault()
		return fault == nil || fault.Start.Line > fixed.Start.Line
	}
	type identity struct{ code, location string }
	known := map[identity]int{}
	for _, f := range old.findings {
		known[identity{f.Code, f.Location}]++
	}
	for _, f := range v.findings {
		id := identity{f.Code, f.Location}
		known[id]--
		if known[id] < 0 {
			return false
		}
	}
	return len(v.findings) < len(old.findings)
}

// editsOf takes each fix whole or not at all. One that touches an earlier one waits for the next round.
func editsOf(fixes []engine.Finding) (edits []tree.Edit, taken int) {
	groups := make([][]engine.Replacement, len(fixes))
	byStart := func(a, b engine.Replacement) int { return cmp.Compare(a.Edit.Range.Start, b.Edit.Range.Start) }
	for i, finding := range fixes {
		groups[i] = slices.SortedStableFunc(slices.Values(finding.Fix), byStart)
	}
	slices.SortStableFunc(groups, func(a, b []engine.Replacement) int { return byStart(a[0], b[0]) })
	end := -1
	for _, group := range groups {
		if group[0].Edit.Range.Start <= end {
			continue
		}
		for _, replacement := range group {
			edits = append(edits, replacement.Edit)
			end = max(end, replacement.Edit.Range.End)
		}
		taken++
	}
	return edits, taken
}
