package currency

import (
	"bytes"
	"cmp"
	"errors"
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
	for _, s := range c.steps {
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
	name, err := c.ownFile(test.Path)
	if err != nil {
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
	return name != c.name && strings.Contains(secret.Redact(text), test.Text), nil
}

// ownFile returns the path from the root that a condition means: as written, or else from the handoff's folder if that has it.
// A handoff is not trusted, so it may ask only about the files that any clone could have.
func (c *comparison) ownFile(written string) (string, error) {
	name, beside := path.Clean(written), path.Join(path.Dir(c.name), written)
	if strings.HasPrefix(name, "../") || !c.checkout.Exists(name) && c.checkout.Exists(beside) && !path.IsAbs(name) {
		name = beside
	}
	if strings.ContainsAny(name, "*?") || strings.HasPrefix(name, "~") {
		return "", errors.New("its path is a pattern, or starts at a home folder")
	}
	names := []string{name}
	if target, err := filepath.EvalSymlinks(c.absolute(name)); err == nil {
		behindLink, _ := filepath.Rel(c.checkout.Dir(), target) // on another drive it is empty, which is no own file
		names = append(names, filepath.ToSlash(behindLink))
	}
	for _, name := range names {
		state, err := c.checkout.State(name)
		switch {
		case err != nil:
			return "", err
		case state == repo.Foreign || name == "" || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git"):
			return "", errors.New("its path leads out of the project's files")
		case state == repo.Ignored:
			return "", errors.New("git ignores its path")
		}
	}
	return name, nil
}

// dateConditions notes each condition that held already when its step was written.
func (c *comparison) dateConditions() error {
	for _, s := range c.steps {
		if s.State != handoff.Done || s.ticket != "" || c.origin.doubt != nil {
			continue
		}
		var err error
		if s.MetEarly, err = allHold(s.condition.Tests, c.heldAtOrigin); err != nil {
			return err
		}
	}
	return nil
}

// heldAtOrigin takes a test that holds now.
func (c *comparison) heldAtOrigin(test handoff.FileTest) (bool, error) {
	name, _ := c.ownFile(test.Path) // it was read before
	// Work that no commit has can be dated only by its time.
	if state, _ := c.checkout.State(name); c.origin.commit == nil && !c.origin.isVague && (state == repo.Untracked || state == repo.Modified) {
		return c.savedAt(name).Before(c.savedAt(c.name)), nil
	}
	if c.origin.written == "" {
		return false, nil
	}
	if test.Kind == handoff.Contains {
		text, err := c.checkout.Content(c.origin.written, name, tree.MaxBytes)
		return bytes.Contains(text, []byte(test.Text)), err
	}
	id, err := c.checkout.ContentID(c.origin.written, name)
	return (id == "") == (test.Kind == handoff.IsGone), err
}

// explain notes the commits that the proved steps account for: those that name the ticket, or change a file of the condition.
func (c *comparison) explain() {
	for _, s := range c.steps {
		if s.State != handoff.Done {
			continue
		}
		for _, e := range c.events {
			if !e.isPartOf(s) {
				continue
			}
			if s.ticket == "" {
				s.doneIn = e.Commit
			}
			for _, commit := range e.commits {
				c.result.Explained[commit.ID] = true
			}
		}
	}
}

func (e *event) isPartOf(s *step) bool {
	if s.ticket != "" {
		return slices.ContainsFunc(e.commits, func(commit *repo.Commit) bool {
			return sharesTicket([]string{s.ticket}, commit.Subject+"\n"+commit.Body)
		})
	}
	return slices.ContainsFunc(s.condition.Tests, func(test handoff.FileTest) bool {
		name := "/" + path.Clean(test.Path) + "/"
		return slices.ContainsFunc(e.commits, func(commit *repo.Commit) bool {
			return slices.ContainsFunc(commit.Files, func(file string) bool { return strings.Contains("/"+file+"/", name) })
		})
	})
}
