package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

var (
	pullNumber = regexp.MustCompile(`#\d+`)
	// revertedID is the line that git revert writes, which outlasts a change of the subject.
	revertedID = regexp.MustCompile(`This reverts commit ([0-9a-f]{7,})`)
)

// reverts holds what later commits took back, by number or by id.
type reverts struct{ pulls, ids []string }

func (r *reverts) note(commit repo.Commit, said subject) {
	if said.reverts {
		r.pulls = append(r.pulls, pullNumber.FindAllString(commit.Subject, -1)...)
	}
	for _, match := range revertedID.FindAllStringSubmatch(commit.Body, -1) {
		r.ids = append(r.ids, match[1])
	}
}

func (r *reverts) include(commit repo.Commit) bool {
	isCommit := func(id string) bool { return strings.HasPrefix(commit.ID, id) }
	isReverted := func(pull string) bool { return slices.Contains(r.pulls, pull) }
	return slices.ContainsFunc(r.ids, isCommit) || slices.ContainsFunc(pullNumber.FindAllString(commit.Subject, -1), isReverted)
}

// squashedReverts returns the reverts among the subjects that a squashed commit lists in its body.
func squashedReverts(commit repo.Commit) (found []subject) {
	for line := range strings.Lines(commit.Body) {
		line = strings.TrimLeft(line, "*- ")
		if strings.HasPrefix(line, `Revert "`) {
			found = append(found, readSubject(line))
		}
	}
	return found
}
