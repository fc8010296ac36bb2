package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// Verification is a document's claims, compared with its repository.
type Verification struct {
	// Unavailable says why nothing could be checked, or is empty.
	Unavailable string
	// Path is the document's own path in the repository, and State how it stands there.
	Path   string
	State  repo.State
	Claims []Claim
}

// Outcome is the result of checking a claim.
type Outcome string

// The outcomes.
const (
	Held      Outcome = "held"
	Failed    Outcome = "failed"
	Unchecked Outcome = "unchecked"
)

// Claim is a citation, compared with the repository.
type Claim struct {
	handoff.Citation
	Outcome Outcome
	// Reason says why the claim is unchecked.
	Reason string
	// Target is the path from the root, the commit's full id or the branch's name.
	// It is empty for what is not there, and for a path that fits several files.
	Target string
	// State is how a path stands.
	State repo.State
	// Lines is the file's length, where a line of it is cited.
	Lines int
}

// Tally counts claims by their outcome.
type Tally struct{ Held, Failed, Unchecked int }

func (t Tally) plus(other *Tally) *Tally {
	if other != nil {
		t = Tally{t.Held + other.Held, t.Failed + other.Failed, t.Unchecked + other.Unchecked}
	}
	return &t
}

func (v *Verification) tally() *Tally {
	var tally Tally
	for _, claim := range v.Claims {
		switch claim.Outcome {
		case Held:
			tally.Held++
		case Failed:
			tally.Failed++
		case Unchecked:
			tally.Unchecked++
		}
	}
	return &tally
}

type verifier struct {
	*Verification
	repository *repo.Repository
	routed     bool
}

func (r *run) verify(document *Document) (*repo.Repository, *Verification) {
	root, name := r.locate(document.absolute)
	repository, err := r.open(root)
	v := verifier{&Verification{Path: name}, repository, document.Handoff.Route != nil}
	if err == nil {
		v.State, err = repository.State(name)
	}
	// A handoff that is unsaved, or only staged, is still being written.
	if v.State == repo.Committed && (!document.onDisk || repository.BeingCommitted(name)) {
		v.State = repo.Modified
	}
	if err != nil {
		v.Unavailable, repository = err.Error(), nil
	}
	for _, citation := range document.Citations() {
		claim := Claim{Citation: citation}
		fault := err
		if fault == nil {
			fault = v.judge(&claim)
		}
		if fault != nil && !claim.Optional {
			claim.Outcome, claim.Reason = Unchecked, fault.Error()
		}
		if claim.Outcome != "" {
			v.Claims = append(v.Claims, claim)
		}
	}
	if err == nil {
		v.dropOtherRepositories(path.Base(root))
	}
	return repository, v.Verification
}

// judge sets a claim's outcome, or leaves it empty where the citation turns out to claim nothing.
// Its error says why the claim cannot be checked.
func (v verifier) judge(claim *Claim) error {
	switch claim.Kind {
	case handoff.CommitCitation:
		return v.commit(claim)
	case handoff.BranchCitation:
		return v.branch(claim)
	}
	return v.path(claim)
}

func (v verifier) commit(claim *Claim) (err error) {
	// Where ids are shorter than the text, as with SHA-1, it is some other hash.
	head := v.repository.Head()
	if !claim.Declared && head != "" && len(claim.Text) > len(head) {
		return nil
	}
	claim.Target, err = v.repository.Resolve(claim.Text)
	switch {
	case err != nil:
		return err
	case claim.Target != "":
		claim.Outcome = Held
	case v.repository.Shallow():
		return errors.New("this is a shallow clone; run git fetch --unshallow")
	case v.State == repo.Committed && !v.routed:
		return errors.New("it is not in this clone, which a squash merge or rebase since the handoff was committed would explain")
	default:
		claim.Outcome = Failed
	}
	return nil
}

func (v verifier) branch(claim *Claim) error {
	claim.Target = strings.TrimPrefix(strings.TrimPrefix(claim.Text, "refs/heads/"), "origin/")
	current, err := v.repository.Branch()
	if err != nil {
		return err
	}
	named, err := v.repository.FindBranch(claim.Target)
	switch {
	case err != nil:
		return err
	case current == claim.Target, current == "" && slices.Contains(named.Tips, v.repository.Head()):
		claim.Outcome = Held
	case current == "":
		return errors.New("HEAD is detached, so no branch is checked out")
	default:
		claim.Outcome = Failed
	}
	return nil
}

func (v verifier) path(claim *Claim) error {
	if err := v.resolve(claim); err != nil {
		return err
	}
	switch {
	case claim.State == repo.Missing && !claim.Optional && (!claim.Loose || v.hasFolder(path.Dir(claim.Text))):
		claim.Outcome = Failed
	case claim.State == repo.Foreign && claim.Declared:
		return errors.New("it leads outside the repository, or into a submodule that is not checked out")
	case claim.State == repo.Ignored && claim.Declared && !v.repository.Exists(claim.Target):
		return errors.New("git ignores it, so a clone would not have it")
	case claim.State == repo.Missing, claim.State == repo.Foreign, claim.State == repo.Ignored && !claim.Declared:
	case claim.Line > 0 && claim.Target != "":
		lines, err := v.repository.Lines(claim.Target)
		if err != nil {
			return fmt.Errorf("its lines cannot be counted: %w", err)
		}
		if claim.Lines, claim.Outcome = lines, Held; claim.Line > lines {
			claim.Outcome = Failed
		}
	default:
		claim.Outcome = Held
	}
	return nil
}

func (v verifier) hasFolder(name string) bool {
	matches, _ := v.repository.EndingIn(name) // resolve has reported any error
	return len(matches) > 0
}

// resolve looks for a path from the root, then from the handoff's folder, then as the tail of a tracked path.
func (v verifier) resolve(claim *Claim) error {
	name := claim.Text
	if strings.Contains(name, `\`) && !v.repository.Exists(name) {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	claim.State = repo.Missing
	candidates := []string{name, path.Dir(v.Path) + "/" + name}
	if strings.HasPrefix(name, "../") {
		candidates = candidates[1:]
	}
	for i, candidate := range candidates {
		state, err := v.repository.State(candidate)
		switch {
		case err != nil:
			return err
		case state == repo.Missing:
		case state != repo.Ignored && state != repo.Foreign:
			claim.Target, claim.State = path.Clean(candidate), state
			return nil
		// That the handoff's own folder is ignored says nothing of the path.
		case claim.State == repo.Missing && (i == 0 || v.State != repo.Ignored || v.repository.Exists(candidate)):
			claim.Target, claim.State = path.Clean(candidate), state
		}
	}
	matches, err := v.repository.EndingIn(name)
	for _, match := range matches {
		if state, err := v.repository.State(match); err == nil && state != repo.Missing {
			if claim.Target, claim.State = match, state; len(matches) > 1 {
				claim.Target, claim.State = "", repo.Committed
			}
			break
		}
	}
	return err
}

// dropOtherRepositories takes back the failures of paths that start with a repository's name: this
// one's, which shows by the rest of the path being here, or that of a sibling such as shop-api beside shop-web.
func (v verifier) dropOtherRepositories(own string) {
	family := func(name string) string {
		stem, _, _ := strings.Cut(name, "-")
		return strings.ToLower(stem)
	}
	families := map[string]bool{family(own): true}
	firstFolder := func(claim Claim) (string, string, bool) {
		first, rest, ok := strings.Cut(claim.Text, "/")
		return first, rest, ok && claim.Outcome == Failed && claim.State == repo.Missing && !claim.Declared && !v.repository.Exists(first)
	}
	for _, claim := range v.Claims {
		if first, rest, ok := firstFolder(claim); ok && strings.Contains(rest, "/") && v.repository.Exists(rest) {
			families[family(first)] = true
		}
	}
	v.Claims = slices.DeleteFunc(v.Claims, func(claim Claim) bool {
		first, rest, ok := firstFolder(claim)
		return ok && families[family(first)] && (strings.Contains(first, "-") || v.repository.Exists(rest))
	})
}
