package currency

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/repo"
)

// These bound the cost in a long history. Steps are mostly done soon, so it is the oldest commits that are read.
const (
	mostEvents     = 300 // commits of the branch's own line that are compared with the steps
	eventsAtOnce   = 16  // those of them that are read before the steps are weighed again
	mostMerged     = 20  // commits of a merged branch that are read
	mostBackground = 100 // earlier commits, which show what words are common
	mostRecent     = 5   // newest commits, which a team's rules are given
	mostSteps      = 30  // steps that are compared
)

// history is what came after one commit. The handoffs that were written in that commit share it.
type history struct {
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
	h := &history{isFetched: map[string]bool{}, common: sync.OnceValue(c.countCommonTerms)}
	known := []string{c.origin.written}
	for i, tip := range tips {
		var commits []*repo.Commit
		for commit, err := range c.checkout.Log(tip, known...) {
			if err != nil {
				return &history{err: err}
			}
			commits = append(commits, &commit)
			h.isFetched[commit.ID] = i > 0
		}
		h.commits, h.line, known = append(commits, h.commits...), append(h.line, lineOf(commits)...), append(known, tip)
	}
	h.isUndone = undoneAmong(h.commits)
	return h
}

// lineOf groups a log by the first parents of its newest commit.
func lineOf(newestFirst []*repo.Commit) (line [][]*repo.Commit) {
	ungrouped := map[string]*repo.Commit{}
	for _, commit := range newestFirst {
		ungrouped[commit.ID] = commit
		if len(line) == 0 || line[len(line)-1][0].FirstParent() == commit.ID {
			line = append(line, []*repo.Commit{commit})
		}
	}
	slices.Reverse(line)
	for i, group := range line {
		delete(ungrouped, group[0].ID)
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

// undoneAmong finds each revert, and the commit that it names by id or subject. A revert that was reverted undoes nothing.
func undoneAmong(newestFirst []*repo.Commit) map[string]bool {
	isUndone := map[string]bool{}
	// reverts holds those that have yet to meet their commit, by its subject or the start of its id.
	reverts := map[string]*repo.Commit{}
	for _, commit := range newestFirst {
		if revert := cmp.Or(reverts[commit.ID[:7]], reverts[commit.Subject]); revert != nil {
			isUndone[commit.ID], isUndone[revert.ID] = true, true
			maps.DeleteFunc(reverts, func(_ string, other *repo.Commit) bool { return other == revert })
			continue
		}
		if quoted, ok := strings.CutPrefix(commit.Subject, `Revert "`); ok {
			reverts[quoted[:max(0, strings.LastIndexByte(quoted, '"'))]] = commit
		}
		if strings.Contains(commit.Body, "everts commit") {
			for _, match := range revertedID().FindAllStringSubmatch(commit.Body, -1) {
				reverts[match[1][:7]] = commit
			}
		}
	}
	return isUndone
}

func (c *comparison) countCommonTerms() map[string]int {
	common, read := map[string]int{}, 0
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
