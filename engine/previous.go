package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/handofflint/handofflint/engine/tree"
)

func (r *run) readPrevious() error {
	name := r.linter.options.Previous
	if name == "" {
		return nil
	}
	if len(r.targets) > 1 {
		return errors.New("a previous version belongs to one handoff; name one file to check")
	}
	r.previous = &target{path: asGiven(name), absolute: r.linter.absolute(name), onDisk: true}
	if file := r.previous.parse(); file.Root == nil {
		return fmt.Errorf("cannot read the previous version %s: %w", name, file.Fault)
	}
	return nil
}

// PreviousIsNamed reports whether the run was given the previous version, rather than taking it from git.
func (p *Pass) PreviousIsNamed() bool { return p.check.run.previous != nil }

// Previous returns the version that the document replaces: the one that the run was
// given or, when verifying, the last committed one that differs. It is nil if there is no readable one.
func (p *Pass) Previous() *Document {
	c := p.check
	if c.previousRead {
		return c.previous
	}
	earlier := *c.target
	if named := c.run.previous; named != nil {
		earlier.absolute, earlier.onDisk = named.absolute, true
		// A copy such as HANDOFF.md.bak is read in the document's own syntax.
		if slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, path.Ext(named.path)) {
			earlier.path = named.path
		}
	} else {
		data, err := p.lastDiffering()
		if p.Fail(err) {
			return nil
		}
		earlier.data, earlier.onDisk = data, false
	}
	if c.previousRead = true; earlier.onDisk || earlier.data != nil {
		if document := c.run.linter.load(&earlier); document.Handoff != nil {
			c.previous = document
		}
	}
	return c.previous
}

func (p *Pass) lastDiffering() ([]byte, error) {
	if p.Repository == nil || p.Repository.Head() == "" {
		return nil, nil
	}
	name := p.Verification.Path
	committed, err := p.Repository.Content(p.Repository.Head(), name, tree.MaxBytes+1)
	if committed == nil || !tree.Parse(name, committed).SameText(p.File) {
		return committed, err
	}
	last, err := p.Repository.LastChange(name)
	if len(last.Parents) == 0 {
		return nil, err
	}
	return p.Repository.Content(last.Parents[0], name, tree.MaxBytes+1)
}
