// Package verify looks up what a repository has in the place of each citation.
// Whether that is a fault, and how grave, is for the rules to say.
package verify

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// errNoClaim marks a citation that turns out to claim nothing, such as the path of a file still to be made.
var errNoClaim = errors.New("it claims nothing")

// Result is a document's claims, and the repository that they were compared with.
type Result struct {
	handoff.Verification
	// Checkout is nil if git cannot read a repository there.
	Checkout *workspace.Checkout
}

type verifier struct {
	*Result
	checkout *workspace.Checkout
	model    *handoff.Handoff

	speaksOfSubmodule memo.Map[*tree.Node, bool]
}

// Claims compares the citations of the handoff at a path with its repository.
func Claims(view *workspace.View, absolute string, model *handoff.Handoff, citations []handoff.Citation) *Result {
	root, name := view.Locate(absolute)
	v := verifier{Result: &Result{Verification: handoff.Verification{Path: name}}, model: model}
	if err := v.open(view, root); err != nil {
		v.Unavailable = err.Error()
		for _, citation := range citations {
			v.add(handoff.Claim{Citation: citation}, err)
		}
		return v.Result
	}
	for _, citation := range citations {
		claim := handoff.Claim{Citation: citation, Outcome: handoff.Failed}
		holds, err := v.lookUp(&claim)
		if holds {
			claim.Outcome = handoff.Held
		}
		v.add(claim, err)
	}
	v.dropOtherRepositories(path.Base(root))
	v.Checkout = v.checkout
	return v.Result
}

func (v *verifier) open(view *workspace.View, root string) (err error) {
	v.checkout, err = view.Checkout(root)
	if err != nil {
		return err
	}
	v.Path = v.checkout.NameOf(v.Path)
	v.State, err = v.checkout.State(v.Path)
	// A handoff that is only staged is still being written.
	if v.State == repo.Committed && v.checkout.BeingCommitted(v.Path) {
		v.State = repo.Modified
	}
	return err
}

// add keeps a claim. The error says why it could not be checked.
func (v *verifier) add(claim handoff.Claim, err error) {
	if errors.Is(err, errNoClaim) || err != nil && claim.Optional {
		return
	}
	if err != nil {
		claim.Outcome, claim.Reason = handoff.Unchecked, err.Error()
	}
	v.Claims = append(v.Claims, claim)
}

func (v *verifier) lookUp(claim *handoff.Claim) (holds bool, err error) {
	switch claim.Kind {
	case handoff.CommitCitation:
		return v.commit(claim)
	case handoff.BranchCitation:
		return v.branch(claim)
	}
	return v.path(claim)
}

func (v *verifier) commit(claim *handoff.Claim) (holds bool, err error) {
	// Where ids are shorter than the text, as with SHA-1, it is some other hash.
	head := v.checkout.Head()
	if !claim.Declared && head != "" && len(claim.Text) > len(head) {
		return false, errNoClaim
	}
	claim.Target, err = v.checkout.Resolve(claim.Text)
	if err != nil || claim.Target != "" {
		return claim.Target != "", err
	}
	if v.checkout.Shallow() {
		return false, errors.New("this is a shallow clone; run git fetch --unshallow")
	}
	// A dispatcher acts on a route's commit as it is, so no rewrite of history excuses that one.
	if v.State == repo.Committed && v.model.Route == nil {
		return false, errors.New("it is not in this clone, which a squash merge or rebase since the handoff was committed would explain")
	}
	if !claim.Declared && v.model.Route == nil && v.namesSubmodule(claim.Node) {
		return false, errors.New("it is not in this repository, but may be in the submodule that the handoff names")
	}
	return false, nil
}

func (v *verifier) branch(claim *handoff.Claim) (holds bool, err error) {
	claim.Target = strings.TrimPrefix(strings.TrimPrefix(claim.Text, "refs/heads/"), "origin/")
	current, err := v.checkout.Branch()
	if err != nil || current != "" {
		return current == claim.Target, err
	}
	named, err := v.checkout.FindBranch(claim.Target)
	if err != nil {
		return false, err
	}
	if !slices.Contains(named.Tips, v.checkout.Head()) {
		return false, errors.New("HEAD is detached, so no branch is checked out")
	}
	return true, nil
}
