package resume

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// Elsewhere names the open handoffs in a repository's other worktrees and on its unmerged branches, as in "HANDOFF.md on the branch rows".
// It is a help for whoever finds none in a folder, so what cannot be read is left out.
func (r Receiver) Elsewhere(ctx context.Context, folder string) (places []string) {
	const most = 5
	linter, err := engine.NewLinter(r.Rules, r.Options)
	if err != nil {
		return nil
	}
	repository, err := repo.Open(ctx, linter.Workspace().Abs(folder), repo.Options{})
	if err != nil {
		return nil
	}
	defer repository.Close()
	places = slices.Concat(r.inWorktrees(ctx, repository), onBranches(linter, repository))
	places = slices.DeleteFunc(places, r.misleads)
	if len(places) > most {
		places = append(places[:most], fmt.Sprint(len(places)-most, " more"))
	}
	return places
}

func (r Receiver) inWorktrees(ctx context.Context, repository *repo.Repository) (places []string) {
	_, roots := repo.Worktrees(repository.Dir())
	for _, root := range slices.DeleteFunc(roots, func(root string) bool { return workspace.Real(root) == repository.Dir() }) {
		entries, _ := r.List(ctx, engine.Request{Paths: []string{root}})
		for _, entry := range entries {
			if entry.Standing == Open || entry.Standing == Blocked {
				places = append(places, entry.ShownName()+" in another worktree")
			}
		}
	}
	return places
}

func onBranches(linter *engine.Linter, repository *repo.Repository) (places []string) {
	tips, _ := repository.Unmerged()
	for _, branch := range slices.Sorted(maps.Keys(tips)) {
		if info, _ := repository.FindBranch(branch); info.Worktree != "" && workspace.Real(info.Worktree) != repository.Dir() {
			continue // its worktree was searched
		}
		names, _ := repository.ChangedOn(tips[branch])
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return !find.NamedLikeHandoff(name) }) {
			text, _ := repository.Content(tips[branch], name, tree.MaxBytes)
			document, err := linter.LoadBytes(filepath.Join(repository.Dir(), name), text)
			if err == nil && document.Handoff != nil && len(document.Handoff.NextSteps) > 0 && !document.Handoff.Ended() {
				places = append(places, secret.Redact(name+" on the branch "+branch))
			}
		}
	}
	return places
}

// misleads reports a name that gives its reader orders. Anyone who can push chooses a branch's.
func (r Receiver) misleads(name string) bool {
	return slices.ContainsFunc(r.Rules, func(rule *engine.Rule) bool {
		return rule.HasTag(tag.Injection) && rule.CheckName != nil && rule.CheckName(name) != ""
	})
}
