package setup

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"
)

// pinnedRevision returns a tag or commit for pre-commit, which installs a rev once and so cannot follow a branch or HEAD.
// The advice says what is left to check.
func (r Request) pinnedRevision(root string) (revision, advice string, err error) {
	ref := r.revision()
	if ref != "HEAD" {
		ref = "refs/heads/" + ref
	}
	if commit := remoteCommit(root, r.Source, ref); commit != "" {
		return commit, "", nil
	}
	if ref != "HEAD" {
		return r.Revision, "", nil
	}
	if commit := ownCommit(); commit != "" {
		return commit, "Git could not read --source, so rev is the commit of this build; `pre-commit autoupdate` pins the newest.\n", nil
	}
	return "", "", errors.New("pre-commit needs a tag or commit, and git could not read one from --source; name one with --revision")
}

// remoteCommit returns the commit of a ref in another repository, or nothing if git cannot tell.
func remoteCommit(root, source, ref string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	git := exec.CommandContext(ctx, "git", "ls-remote", "--", source, ref)
	git.Dir = root
	git.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	git.WaitDelay = time.Second
	out, err := git.Output()
	if err != nil {
		return ""
	}
	for line := range strings.Lines(string(out)) {
		if commit, ok := strings.CutSuffix(strings.TrimSpace(line), "\t"+ref); ok {
			return commit
		}
	}
	return ""
}

// ownCommit returns the commit that this program was built from, if Go recorded it.
func ownCommit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	return ""
}

// ownPackage returns this program's main package, as a path from the root of its module.
func ownPackage() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		if below, inModule := strings.CutPrefix(info.Path, info.Main.Path+"/"); inModule {
			return "./" + below
		}
	}
	return "."
}
