package repo

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// ErrUnanswered matches, with [errors.Is], every error that comes from git: it is absent or too old,
// refuses the repository, lacks an object, or prints what git would not. None is the fault of who asked.
var ErrUnanswered = errors.New("git could not answer")

// unanswered says why git could not answer.
type unanswered string

func (u unanswered) Error() string { return string(u) }

func (unanswered) Is(target error) bool { return target == ErrUnanswered }

const (
	// errNo is git's exit code 1 without a message, with which it answers "no" or "none".
	errNo           unanswered = "git found nothing"
	errNotInstalled unanswered = "git is not installed, or not on the PATH; install git 2.31 or newer"
	errTooOld       unanswered = "this git cannot be kept from running the repository's filters; install git 2.31 or newer"
	errOddOutput    unanswered = "git printed something unexpected; check which git is on the PATH"
	errNotFetched   unanswered = "this partial clone lacks an object, and nothing is fetched; clone without --filter"
	errObjectLost   unanswered = "the repository lacks an object; git fsck says which"
)

// failure explains why a git command failed. It keeps the whole complaint, as git gives its remedy after the first line.
func (g *git) failure(name, complaint string, err error) error {
	const longest = 1000
	if errors.Is(err, exec.ErrNotFound) {
		return errNotInstalled
	}
	if errors.Is(err, errOddOutput) && complaint == "" {
		return errOddOutput
	}
	if g.partial && strings.Contains(complaint, "promisor remote") {
		return errNotFetched
	}
	reason := strings.Join(strings.Fields(strings.TrimPrefix(complaint, "fatal: ")), " ")
	if reason == "" {
		reason = err.Error()
	}
	return unanswered(fmt.Sprintf("git %s failed: %.*s", name, longest, reason))
}

// missingObject is the error for an object that a commit or the index names, but git does not find.
func (g *git) missingObject() error {
	if g.partial {
		return errNotFetched
	}
	return errObjectLost
}
