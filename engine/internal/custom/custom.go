// Package custom is what the two kinds of a team's own rule have in common: those that a
// configuration declares, in package declared, and those written in Starlark, in package script.
package custom

import (
	"context"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// Rule is a team's own rule.
type Rule struct {
	config.Rule
	Summary, Why string
	Needs        Need
	// Caveat says why the rule may find less than its author expects.
	Caveat string
	// Blame returns an error that starts with the place where the rule is defined.
	Blame func(error) error
	// Start readies the rule for one run. The check that it returns is safe for concurrent use.
	Start func(context.Context) Check
}

// Check finds the faults of one document.
type Check func(Input) ([]Diagnostic, error)

// Need is what a rule cannot run without.
type Need string

// The needs, as a script spells them.
const (
	NeedsAsOf   Need = "as_of"
	NeedsVerify Need = "verify"
)

// Document is a handoff that a rule can read.
type Document struct {
	Path        string
	ProjectPath func() string
	File        *tree.File
	Handoff     *handoff.Handoff
	Citations   func() []handoff.Citation
}

// Project holds the handoffs of a project, as one run has read them.
type Project struct{ Documents []Document }

// Input is what a rule sees when it checks one document.
type Input struct {
	Document
	// Read and Project reach the document's project.
	Read    func(path string) (text string, ok bool)
	Project func() (*Project, error)
	// Options holds those that are set, as text.
	Options      map[string]string
	Strict       bool
	AsOf         *time.Time
	Age          handoff.Age
	Repository   *repo.Repository
	Verification *handoff.Verification
	Currency     *handoff.Currency
}

// Diagnostic is a fault as a rule reports it. A nil node stands for the whole document.
type Diagnostic struct {
	Node    *tree.Node
	Message string
	Guess   bool
	Fix     []tree.Edit
}
