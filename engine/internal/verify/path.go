package verify

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

func (v *verifier) path(claim *handoff.Claim) (holds bool, err error) {
	// Git's own folder is in every clone, and in no commit.
	first, _, _ := strings.Cut(claim.Text, "/")
	if first == ".git" && !claim.Declared {
		return false, errNoClaim
	}
	holds, err = v.pathHere(claim)
	if !holds && err == nil && !claim.Declared {
		err = v.mayBeInSubmodule(claim.Text)
	}
	return holds, err
}

func (v *verifier) pathHere(claim *handoff.Claim) (holds bool, err error) {
	if err := v.resolve(claim); err != nil {
		return false, err
	}
	if err := v.beyondChecking(claim); err != nil || claim.State == repo.Missing {
		return false, err
	}
	if claim.Line == 0 || claim.Target == "" {
		return true, nil
	}
	claim.Lines, err = v.checkout.Lines(claim.Target)
	if err != nil {
		return false, fmt.Errorf("its lines cannot be counted: %w", err)
	}
	return claim.Line <= claim.Lines, nil
}

// beyondChecking says why the repository cannot speak for or against a resolved path, if it cannot.
func (v *verifier) beyondChecking(claim *handoff.Claim) error {
	switch claim.State {
	case repo.Missing:
		if claim.Optional || claim.Loose && !v.hasFolder(path.Dir(claim.Text)) {
			return errNoClaim
		}
	case repo.Foreign:
		if !claim.Declared {
			return errNoClaim
		}
		return errors.New("it leads outside the repository, or into a submodule that is not checked out")
	case repo.Ignored:
		if !claim.Declared {
			return errNoClaim
		}
		if !v.checkout.Exists(claim.Target) {
			return errors.New("git ignores it, so a clone would not have it")
		}
	}
	return nil
}

func (v *verifier) hasFolder(name string) bool {
	matches, _ := v.checkout.EndingIn(name) // resolve has reported any error
	return len(matches) > 0
}

// resolve looks for a path from the root, then from the handoff's folder, then as the tail of a tracked path.
func (v *verifier) resolve(claim *handoff.Claim) error {
	name := claim.Text
	if strings.Contains(name, `\`) && !v.checkout.Exists(name) {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	claim.State = repo.Missing
	candidates := []string{name, path.Dir(v.Path) + "/" + name}
	if strings.HasPrefix(name, "../") {
		candidates = candidates[1:]
	}
	for i, candidate := range candidates {
		state, err := v.checkout.State(candidate)
		if err != nil {
			return err
		}
		// A path in the wrong letter case opens on macOS and Windows, but not for a receiver on Linux.
		if state == repo.Missing || v.checkout.NameOf(candidate) != candidate {
			continue
		}
		if state != repo.Ignored && state != repo.Foreign {
			claim.Target, claim.State = path.Clean(candidate), state
			return nil
		}
		// That the handoff's own folder is ignored says nothing of the path.
		onlyBesideIgnored := i > 0 && v.State == repo.Ignored && !v.checkout.Exists(candidate)
		if claim.State == repo.Missing && !onlyBesideIgnored {
			claim.Target, claim.State = path.Clean(candidate), state
		}
	}
	return v.resolveTail(claim, name)
}

func (v *verifier) resolveTail(claim *handoff.Claim, tail string) error {
	matches, err := v.checkout.EndingIn(tail)
	for _, match := range matches {
		state, err := v.checkout.State(match)
		if err != nil || state == repo.Missing {
			continue
		}
		claim.Target, claim.State = match, state
		if len(matches) > 1 {
			claim.Target, claim.State = "", repo.Committed
		}
		break
	}
	return err
}

// dropOtherRepositories takes back the missing paths that start with a repository's name: this one's,
// which shows by the rest of the path being here, or that of a sibling such as shop-api beside shop-web.
func (v *verifier) dropOtherRepositories(own string) {
	families := map[string]bool{family(own): true}
	for _, claim := range v.Claims {
		first, rest, ok := v.cutUnknownFolder(claim)
		if ok && strings.Contains(rest, "/") && v.checkout.Exists(rest) {
			families[family(first)] = true
		}
	}
	v.Claims = slices.DeleteFunc(v.Claims, func(claim handoff.Claim) bool {
		first, rest, ok := v.cutUnknownFolder(claim)
		return ok && families[family(first)] && (strings.Contains(first, "-") || v.checkout.Exists(rest))
	})
}

// cutUnknownFolder splits a missing path from prose whose first folder is not here either.
func (v *verifier) cutUnknownFolder(claim handoff.Claim) (first, rest string, ok bool) {
	first, rest, ok = strings.Cut(claim.Text, "/")
	missing := claim.Outcome == handoff.Failed && claim.State == repo.Missing
	return first, rest, ok && missing && !claim.Declared && !v.checkout.Exists(first)
}

// family returns "shop" for "shop-api".
func family(repository string) string {
	stem, _, _ := strings.Cut(repository, "-")
	return strings.ToLower(stem)
}
