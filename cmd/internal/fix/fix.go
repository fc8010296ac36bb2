// Package fix makes the edits that findings suggest, and shows them as a patch.
package fix

import (
	"cmp"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

// Change is what the fixes make of one file.
type Change struct {
	File          string
	Before, After []byte
	// Made counts the fixes in After.
	Made int
	// Withheld counts those that were left out because they would add a finding, or mend none.
	Withheld int
	// Unfinished says that the limit of work was reached while fixes were left.
	Unfinished bool
}

// Offered reports whether any finding of a file comes with a fix.
func Offered(file engine.FileResult) bool {
	return slices.ContainsFunc(file.Findings, func(f engine.Finding) bool { return len(f.Fix) > 0 })
}

// Mend fixes a file's content until no fix is left that helps. It writes nothing.
// The linter must list all findings.
func Mend(linter *engine.Linter, name string, data []byte) (Change, error) {
	// Some faults show one at a time, each for a whole check. The limit keeps the work linear.
	const maxBytes, leastCost = 8 * tree.MaxBytes, 4096
	m := mender{linter: linter, name: name, checksLeft: maxBytes / max(len(data), leastCost)}
	change := Change{File: name, Before: data, After: data}
	current, err := m.check(data)
	for err == nil {
		fixes := current.fixes()
		var better *version
		if better, err = m.improve(current, fixes); better == nil {
			if change.Unfinished = m.checksLeft <= 0 && len(fixes) > 0; !change.Unfinished {
				change.Withheld = len(fixes)
			}
			break
		}
		current, change.After, change.Made = better, better.data, change.Made+better.made
	}
	return change, err
}

type mender struct {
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
	result, err := m.linter.CheckBytes(m.name, data)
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
	if next, err = m.improve(current, fixes[:half]); next != nil || err != nil {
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
	if i := slices.IndexFunc(v.findings, func(f engine.Finding) bool { return f.Code == engine.InputError }); i >= 0 {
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
		if known[id]--; known[id] < 0 {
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
			edits, end = append(edits, replacement.Edit), max(end, replacement.Edit.Range.End)
		}
		taken++
	}
	return edits, taken
}
