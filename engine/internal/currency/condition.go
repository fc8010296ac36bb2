package currency

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// testConditions proves each step open or done that has a condition.
func (c *comparison) testConditions() {
	for _, s := range atMost(c.steps, mostConditions) {
		if s.condition = c.Model.ConditionOf(s.Value); s.condition == nil {
			continue
		}
		met, err := allHold(s.condition.Tests, c.holdsNow)
		switch {
		case err != nil:
			s.Unreadable = err.Error()
		case !met:
			s.Proved = true
		case !s.condition.AsksMore:
			s.State, s.Proved, s.Reason = handoff.Done, true, s.name+" is done: its condition holds"
		}
	}
}

// allHold is false without an error if any test surely fails, whatever became of the others.
func allHold(tests []handoff.FileTest, holds func(handoff.FileTest) (bool, error)) (met bool, unreadable error) {
	for _, test := range tests {
		held, err := holds(test)
		if err == nil && !held {
			return false, nil
		}
		unreadable = cmp.Or(unreadable, err)
	}
	return unreadable == nil, unreadable
}

func (c *comparison) holdsNow(test handoff.FileTest) (bool, error) {
	name := c.meaning(test, c.checkout.Exists)
	if err := c.mayRead(test.Path, name); err != nil {
		return false, err
	}
	exists := c.checkout.Exists(name)
	if test.Kind != handoff.Contains || !exists {
		return exists == (test.Kind != handoff.IsGone), nil
	}
	text, ok := c.View.TextInside(c.checkout.Dir(), filepath.FromSlash(name))
	if !ok {
		return false, errors.New("its path is no text file of at most 1 MiB")
	}
	// Otherwise a condition could ask for a secret letter by letter.
	if strings.Contains(test.Text, "***") {
		return false, errors.New("its text holds a secret")
	}
	return name != c.name && strings.Contains(text, test.Text) && strings.Contains(secret.Redact(text), test.Text), nil
}

// holdsIn takes a test that may be read, and a commit's id.
func (c *comparison) holdsIn(commit string, test handoff.FileTest) (bool, error) {
	name := c.meaning(test, func(name string) bool {
		id, _ := c.checkout.ContentID(commit, name) // it is asked again below
		return id != ""
	})
	if test.Kind == handoff.Contains {
		text, err := c.checkout.Content(commit, name, tree.MaxBytes)
		return bytes.Contains(text, []byte(test.Text)), err
	}
	id, err := c.checkout.ContentID(commit, name)
	return (id == "") == (test.Kind == handoff.IsGone), err
}

// meanings returns what a test's path may mean: a path from the root, or else one from the handoff's folder.
func (c *comparison) meanings(test handoff.FileTest) []string {
	name, beside := path.Clean(test.Path), path.Join(path.Dir(c.name), test.Path)
	switch {
	case path.IsAbs(name):
		return []string{name}
	case strings.HasPrefix(name, "../"):
		return []string{beside}
	}
	return []string{name, beside}
}

// meaning returns the first that exists, or else the first.
func (c *comparison) meaning(test handoff.FileTest, exists func(name string) bool) string {
	names := c.meanings(test)
	return names[max(0, slices.IndexFunc(names, exists))]
}

var errForeign = errors.New("its path leads out of the project's files")

// mayRead lets a handoff, which is not trusted, ask only about the files that any clone could have.
func (c *comparison) mayRead(written, name string) error {
	if strings.ContainsAny(written, "*?<>{}") {
		return errors.New("its path is a pattern")
	}
	target, ok := c.behindLinks(name)
	// Those are a home folder, a variable, and a drive or an address.
	if !ok || strings.IndexAny(written, "~$%") == 0 || strings.Contains(written, ":/") {
		return errForeign
	}
	for _, name := range []string{name, target} {
		if strings.HasSuffix(written, "/") {
			name += "/" // ignore patterns heed it
		}
		switch state, err := c.checkout.State(name); {
		case err != nil:
			return err
		case state == repo.Foreign || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git"):
			return errForeign
		case state == repo.Ignored:
			return errors.New("git ignores its path")
		}
	}
	return nil
}

// behindLinks returns where a path from the root leads, whether or not anything is there. It fails at a broken link.
func (c *comparison) behindLinks(name string) (target string, ok bool) {
	there := name
	for ; there != path.Dir(there); there = path.Dir(there) {
		if _, err := os.Lstat(c.absolute(there)); err == nil {
			break
		}
	}
	absolute, linkErr := filepath.EvalSymlinks(c.absolute(there))
	target, driveErr := filepath.Rel(c.checkout.Dir(), absolute)
	missing, _ := filepath.Rel(there, name) // the one lies below the other
	return filepath.ToSlash(filepath.Join(target, missing)), linkErr == nil && driveErr == nil
}

// dateConditions notes each condition that held already when its step was written.
func (c *comparison) dateConditions() (err error) {
	for _, s := range c.steps {
		if s.State == handoff.Done && s.tickets == nil && c.origin.doubt == nil && err == nil {
			s.MetEarly, err = allHold(s.condition.Tests, c.heldAtOrigin)
		}
	}
	return err
}

// heldAtOrigin takes a test that holds now.
func (c *comparison) heldAtOrigin(test handoff.FileTest) (bool, error) {
	name := c.meaning(test, c.checkout.Exists)
	state, _ := c.checkout.State(name) // it was read before
	// Work that no commit has can be dated only by its time.
	isLoose := state == repo.Untracked || state == repo.Modified
	if isLoose && c.origin.commit == nil && !c.origin.isVague && !c.savedAt(name).After(c.savedAt(c.name)) {
		return true, nil
	}
	if c.origin.written == "" {
		return false, nil
	}
	return c.holdsIn(c.origin.written, test)
}

// explain notes whether a proved step accounts for a commit, as that names its ticket or changes a file of its condition.
func (c *comparison) explain(e *event) {
	for _, s := range atMost(c.steps, mostConditions) {
		if s.State != handoff.Done || !slices.ContainsFunc(e.commits, func(commit *repo.Commit) bool { return c.isPartOf(s, commit) }) {
			continue
		}
		for _, commit := range e.commits {
			c.result.Explained[commit.ID] = true
		}
		if s.tickets != nil {
			e.isExplained = true
			continue
		}
		// A file that only had to gain a text is shared with other work, so what changes it after that may be another step.
		isShared := slices.ContainsFunc(s.condition.Tests, func(test handoff.FileTest) bool { return test.Kind == handoff.Contains })
		e.isExplained = e.isExplained || s.doneIn == nil || !isShared
		if s.doneIn != nil {
			continue
		}
		holds := func(test handoff.FileTest) (bool, error) { return c.holdsIn(e.ID, test) }
		if met, _ := allHold(s.condition.Tests, holds); met { // what git cannot show names no commit
			s.doneIn = e.Commit
		}
	}
}

func (c *comparison) isPartOf(s *step, commit *repo.Commit) bool {
	if s.tickets != nil {
		return sharesTicket(s.tickets, commit.Subject) || sharesTicket(s.tickets, commit.Body)
	}
	for _, test := range s.condition.Tests {
		for _, name := range c.meanings(test) {
			if slices.ContainsFunc(commit.Files, func(file string) bool { return file == name || strings.HasPrefix(file, name+"/") }) {
				return true
			}
		}
	}
	return false
}
