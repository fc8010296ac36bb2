package repo_test

import (
	"path/filepath"
	"testing"

	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOnlyASecondCheckoutIsANestedWorktree(t *testing.T) {
	folder := t.TempDir()
	ruletest.Git(t, folder, "init -q -b main", "commit -q --allow-empty -m start",
		"worktree add -q trees/one", "worktree add -q trees/one/two", "clone -q . trees/clone")
	for name, want := range map[string]bool{".": false, "trees": false, "trees/one": true, "trees/one/two": true, "trees/clone": false} {
		if got := repo.IsNestedWorktree(filepath.Join(folder, name)); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
