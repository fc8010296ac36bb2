package currency

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/repo"
)

// These bound the cost in a long history. Steps are mostly done soon, so it is the oldest commits that are read.
const (
	mostCommits    = 300 // commits that are compared with the steps, merged ones included
	sampled        = 32  // those that are compared where there are more than that
	eventsAtOnce   = 16  // commits of the branch's own line that are read before the steps are weighed again
	mostBackground = 100 // earlier commits, which show what words are common
	mostRecent     = 5   // newest commits, which a team's rules are given
	mostSteps      = 30  // steps that are compared
	mostConditions = 200 // steps whose conditions are tested
)

// atMost returns the first few, and may be appended to.
func atMost[T any](all []T, most int) []T { return slices.Clip(all[:min(len(all), most)]) }

// history is what came after one commit. The handoffs that were written in that commit share it.
type history struct {
	// tips holds the ids that it leads up to.
	tips []string
	// commits holds them all, newest first.
	commits []*repo.Commit
	// line holds the groups that the branch went through, oldest first: a commit and, of a merge, what it brought.
	line [][]*repo.Commit
	// isFetched holds those that only the upstream branch has, and isUndone those that were reverted, and their reverts.
	isFetched, isUndone map[string]bool
	// common counts the earlier subjects that hold each term.
	common func() map[string]int
	err    error
}

// tips returns HEAD, and then the upstream branch if the clone has one.
func (c *comparison) tips() []string {
	branch, _ := c.checkout.Branch() // without the list of branches there is no upstream to see
	info, _ := c.checkout.FindBranch(branch)
	if info.Upstream == "" {
		return []string{c.checkout.Head()}
	}
	return []string{c.checkout.Head(), info.Upstream}
}

func (c *comparison) readHistory(tips ...string) *history {
	h := &history{tips: tips, isFetched: map[string]bool{}, common: sync.OnceValue(c.countCommonTerms)}
	known := []string{c.origin.written}
	for i, tip := range tips {
		var commits []*repo.Commit
		for commit, err := range c.checkout.Log(tip, known...) {
			if err != nil {
				return &history{err: err}
			}
			commits = append(commits, &commit)
			if i > 0 {
				h.isFetched[commit.ID] = true
			}
		}
		h.commits, h.line, known = append(commits, h.commits...), append(h.line, lineOf(commits)...), append(known, tip)
	}
	h.isUndone = h.findUndone()
	return h
}

// lineOf groups a log by the first parents of its newest commit.
func lineOf(newestFirst []*repo.Commit) (line [][]*repo.Commit) {
	ungrouped := map[string]*repo.Commit{}
	for _, commit := range newestFirst {
		if len(line) == 0 || line[len(line)-1][0].FirstParent() == commit.ID {
			line = append(line, []*repo.Commit{commit})
		} else {
			ungrouped[commit.ID] = commit
		}
	}
	slices.Reverse(line)
	for i, group := range line {
		for next := 0; next < len(group); next++ {
			for _, parent := range group[next].Parents {
				if merged := ungrouped[parent]; merged != nil {
					group = append(group, merged)
					delete(ungrouped, parent)
				}
			}
		}
		line[i] = group
	}
	return line
}

var revertedID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)reverts commit ([0-9a-f]{7,64})`) })

// findUndone returns each revert and what it took back: a commit and, of a merge, all that it brought.
// A revert that was reverted undoes nothing.
func (h *history) findUndone() map[string]bool {
	mayRevert := func(commit *repo.Commit) bool {
		return strings.Contains(commit.Subject, "evert") || strings.Contains(commit.Body, "evert")
	}
	if !slices.ContainsFunc(h.commits, mayRevert) {
		return nil
	}
	isUndone, brought := map[string]bool{}, map[string][]*repo.Commit{}
	for _, group := range h.line {
		brought[group[0].ID] = group[1:]
	}
	// earlier holds the commits so far, by their subjects and the starts of their ids.
	earlier, takenBack := map[string]*repo.Commit{}, map[string][]*repo.Commit{}
	for _, commit := range slices.Backward(h.commits) {
		takenBack[commit.ID] = revertedBy(commit, earlier)
		earlier[commit.ID[:7]], earlier[commit.Subject] = commit, commit
	}
	for _, revert := range h.commits {
		if isUndone[revert.ID] {
			continue
		}
		for _, commit := range takenBack[revert.ID] {
			isUndone[revert.ID], isUndone[commit.ID] = true, true
			for _, merged := range brought[commit.ID] {
				isUndone[merged.ID] = true
			}
		}
	}
	return isUndone
}

// revertedBy goes by the ids that a commit names or else, as a rebase changes those, by the subject that it repeats.
func revertedBy(commit *repo.Commit, earlier map[string]*repo.Commit) (reverted []*repo.Commit) {
	if strings.Contains(commit.Body, "everts commit") {
		for _, match := range revertedID().FindAllStringSubmatch(commit.Body, -1) {
			if named := earlier[match[1][:7]]; named != nil {
				reverted = append(reverted, named)
			}
		}
	}
	subject, isRevert := strings.CutPrefix(commit.Subject, "revert: ")
	if quoted, ok := strings.CutPrefix(commit.Subject, `Revert "`); ok {
		subject, isRevert = quoted[:max(0, strings.LastIndexByte(quoted, '"'))], true
	}
	if named := earlier[subject]; isRevert && named != nil && reverted == nil {
		return []*repo.Commit{named}
	}
	return reverted
}

func (c *comparison) countCommonTerms() map[string]int {
	common, read := map[string]int{}, 0
	if c.origin.written == "" {
		return common
	}
	for commit, err := range c.checkout.Log(c.origin.written) {
		if read++; read > mostBackground || err != nil { // what was read is enough to go by
			break
		}
		for term := range c.messageOf(&commit).subject {
			common[term]++
		}
	}
	return common
}
