package routed

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// sameCommit reports whether one id abbreviates the other.
func sameCommit(a, b string) bool {
	length := min(len(a), len(b))
	return handoff.IsCommitID(a) && handoff.IsCommitID(b) && strings.EqualFold(a[:length], b[:length])
}

// resolve returns a commit's full id, or nothing. Why there is none is for the rules about claims to say.
func resolve(pass *engine.Pass, sha handoff.Value) string {
	if !handoff.IsCommitID(sha.Text) {
		return ""
	}
	id, _ := pass.Repository.Resolve(sha.Text)
	return id
}

// changedFiles lists what the commits touch besides the handoff.
func changedFiles(pass *engine.Pass, commits []repo.Commit) (files []string) {
	for _, commit := range commits {
		// The oldest commit of a shallow clone seems to add every file.
		if len(commit.Parents) > 0 || !pass.Repository.Shallow() {
			files = append(files, commit.Files...)
		}
	}
	slices.Sort(files)
	return withoutHandoff(pass, slices.Compact(files))
}

func withoutHandoff(pass *engine.Pass, files []string) []string {
	return slices.DeleteFunc(files, func(file string) bool { return file == pass.Verification.Path })
}
