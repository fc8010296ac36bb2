package pin

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// verbatim keeps git from running a filter on the files, or changing their bytes.
const verbatim = "* -text -filter -ident -working-tree-encoding\n"

// Fetch brings the commit's files into their folder, which appears whole or not at all.
func (p Pin) Fetch(ctx context.Context) error {
	folder, err := p.Folder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), "fetching-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // what is left there is never read

	c := clone{ctx: ctx, store: filepath.Join(scratch, "store"), files: filepath.Join(scratch, "files")}
	if err := c.create(p); err != nil {
		return err
	}
	if err := c.download(p); err != nil {
		return err
	}
	// A symlink becomes a plain file, so that nothing in the folder leads out of it.
	if err := c.git("-c", "core.symlinks=false", "--work-tree="+c.files, "read-tree", "--reset", "-u", p.Commit); err != nil {
		return err
	}
	err = os.Rename(c.files, folder)
	if info, statErr := os.Stat(folder); statErr == nil && info.IsDir() {
		return nil // perhaps another process was quicker, with the same files
	}
	return err
}

// clone is a scratch repository, and the folder for its files.
type clone struct {
	ctx          context.Context
	store, files string
}

func (c clone) create(p Pin) error {
	format := "sha1"
	if len(p.Commit) == sha256Digits {
		format = "sha256"
	}
	info := filepath.Join(c.store, "info")
	if err := errors.Join(os.MkdirAll(info, 0o777), os.Mkdir(c.files, 0o777)); err != nil {
		return err
	}
	if err := c.git("init", "--quiet", "--bare", "--template=", "--object-format="+format); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(info, "attributes"), []byte(verbatim), 0o600)
}

func (c clone) download(p Pin) error {
	err := c.git("fetch", "--quiet", "--no-tags", "--depth=1", "--", p.URL, p.Commit)
	if err != nil {
		// Some servers give out only what a branch or a tag names.
		err = c.git("fetch", "--quiet", "--tags", "--", p.URL, "+refs/heads/*:refs/heads/*")
	}
	if err != nil {
		return err
	}
	if c.git("cat-file", "-e", p.Commit+"^{commit}") != nil {
		return errors.New("the repository has no such commit; push it, or mend rev")
	}
	return nil
}

// git keeps the user's settings, which hold the credentials and proxies.
func (c clone) git(args ...string) error {
	guards := []string{
		"--git-dir=" + c.store,
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "core.fsmonitor=",
		"-c", "core.sparseCheckout=false",
		"-c", "submodule.recurse=false",
		"-c", "maintenance.auto=false",
		"-c", "gc.auto=0",
	}
	command := exec.CommandContext(c.ctx, "git", append(guards, args...)...)
	command.Dir, command.WaitDelay = c.files, time.Second
	command.Env = slices.DeleteFunc(os.Environ(), namesRepository)
	said, err := command.CombinedOutput()
	if err == nil || c.ctx.Err() != nil {
		return c.ctx.Err()
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(string(said)), "\n")
	return errors.New("git failed: " + cmp.Or(firstLine, err.Error()))
}

// namesRepository reports a variable, such as a git hook gets, that would point git at the caller's repository.
func namesRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_NAMESPACE", "GIT_SHALLOW_FILE",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
	}, name)
}
