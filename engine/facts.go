package engine

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/claims"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file has the facts that the engine offers. Rules reach them through the fields and methods of Pass.

var claimsFact = &Fact[*claims.Result]{
	Name: "claims",
	Compute: func(pass *Pass) (*claims.Result, error) {
		document := pass.Document
		return claims.Verify(document.view, document.absolute, document.Handoff, document.Citations()), nil
	},
}

var verificationFact = &Fact[*Verification]{
	Name:    "verification",
	Compute: func(pass *Pass) (*Verification, error) { return verificationOf(claimsFact.Of(pass)), nil },
}

// Previous returns the version that the document replaces: the one that the run was
// given or, when verifying, the last committed one that differs. It is nil if there is no readable one.
func (p *Pass) Previous() *Document {
	c := p.check
	if c.previous == nil {
		c.previous = sync.OnceValues(func() (*Document, error) { return loadPrevious(p) })
	}
	document, err := c.previous()
	p.Fail(err)
	return document
}

// PreviousIsNamed reports whether the run was given the previous version, rather than taking it from git.
func (p *Pass) PreviousIsNamed() bool { return p.check.run.options.Previous != "" }

func loadPrevious(pass *Pass) (*Document, error) {
	c := pass.check
	if c.screening {
		return nil, nil
	}
	earlier, data := *c.file, c.run.previous
	if pass.PreviousIsNamed() {
		named := c.run.options.Previous
		earlier.Absolute = c.run.view.Abs(named)
		// A copy such as HANDOFF.md.bak is read in the document's own syntax.
		if slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(named))) {
			earlier.Path = asGiven(named)
		}
	} else {
		var err error
		data, err = lastDiffering(pass)
		if data == nil || err != nil {
			return nil, err
		}
	}
	document := c.run.read(&earlier, tree.Parse(earlier.Path, data), c.run.forcedDialect(&earlier))
	if document.Handoff == nil {
		return nil, nil
	}
	return document, nil
}

// lastDiffering returns the committed version if the document has changed since, and otherwise the one before its last change.
func lastDiffering(pass *Pass) ([]byte, error) {
	repository := pass.Repository
	if repository == nil || repository.Head() == "" {
		return nil, nil
	}
	name := pass.Verification.Path
	committed, err := repository.Content(repository.Head(), name, tree.MaxBytes+1)
	if committed == nil || !holdsText(committed, name, pass.File) {
		return committed, err
	}
	last, err := repository.LastChange(name)
	if len(last.Parents) == 0 {
		return nil, err
	}
	return repository.Content(last.Parents[0], name, tree.MaxBytes+1)
}

// holdsText reports whether data has a file's text. It is parsed only if its bytes differ, as they do with other line ends.
func holdsText(data []byte, name string, file *tree.File) bool {
	return bytes.Equal(data, file.Apply()) || tree.Parse(name, data).SameText(file)
}
