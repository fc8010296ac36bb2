package repo_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func idsOf(t *testing.T, log iter.Seq2[repo.Commit, error]) []string {
	t.Helper()
	var ids []string
	for commit, err := range log {
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, commit.ID)
	}
	return ids
}

// All commits have the same time, so only their parents order them.
func TestAnswersAreGitsOwnInATangledHistory(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	branches, files := []string{"main", "left", "right"}, []string{"a.md", "docs/b.md", "docs/deep/c.md", "src/d.go"}
	ruletest.Git(t, folder, "init -q -b main", "commit -q --allow-empty -m start", "branch left", "branch right")
	for i := range 40 {
		ruletest.Git(t, folder, "switch -q "+branches[random.IntN(3)])
		ruletest.Write(t, folder, engine.File{Name: files[random.IntN(4)], Text: strconv.Itoa(random.IntN(3))})
		ruletest.Git(t, folder, "add .", "commit -q --allow-empty -m "+strconv.Itoa(i))
		if i%2 == 0 {
			ruletest.Git(t, folder, "merge -q -X theirs -m merge "+branches[random.IntN(3)])
		}
	}
	repository, all := open(t, folder), strings.Fields(ruletest.Git(t, folder, "rev-list --all"))
	for range 40 {
		tip, other, name := all[random.IntN(len(all))], all[random.IntN(len(all))], files[random.IntN(4)]
		got, want := idsOf(t, repository.Log(tip, other)), strings.Fields(ruletest.Git(t, folder, "rev-list "+tip+" ^"+other))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s..%s is %q, want %q", other, tip, got, want)
		}
		if contained, err := repository.Contains(tip, other); contained != (len(want) == 0) || err != nil {
			t.Errorf("%s contains %s: %t, %v", other, tip, contained, err)
		}
		var newest repo.Version
		for version, err := range repository.Versions(tip, name) {
			if err != nil {
				t.Fatal(err)
			}
			newest = version
			break
		}
		if want := ruletest.Git(t, folder, "rev-list -1 "+tip+" -- "+name); newest.ID != want {
			t.Errorf("%s has %s from %q, want %q", tip, name, newest.ID, want)
		}
	}
}

func TestTheLogReachesTheUpstreamBranch(t *testing.T) {
	origin, clone := t.TempDir(), t.TempDir()
	ruletest.Git(t, origin, "init -q -b main", "commit -q --allow-empty -m start")
	ruletest.Git(t, clone, "clone -q "+origin+" .", "switch -qc work --track origin/main")
	ahead := ruletest.Git(t, origin, "commit -q --allow-empty -m ahead", "rev-parse HEAD")
	ruletest.Git(t, clone, "fetch -q")

	repository := open(t, clone)
	branch, err := repository.FindBranch("work")
	if got := idsOf(t, repository.Log(branch.Upstream, repository.Head())); !slices.Equal(got, []string{ahead}) || err != nil {
		t.Errorf("got %q, %v; want %s", got, err, ahead)
	}
}
