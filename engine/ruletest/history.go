package ruletest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// commit is one that a fixture describes. It changes or adds each of its paths, and removes one that starts with "-".
type commit struct {
	subject string
	paths   []string
}

// readCommit reads `"SUBJECT" PATH...`.
func (f *fixture) readCommit(line int, text string) {
	quoted, _ := strconv.QuotedPrefix(text)
	subject, _ := strconv.Unquote(quoted)
	paths := strings.Fields(text[len(quoted):])
	if strings.TrimSpace(subject) == "" {
		f.fail(line, `write a commit's subject in quotes, and then its files: given commit "Round the totals" src/export.go`)
	} else if i := slices.IndexFunc(paths, isOutOfBounds); i >= 0 {
		f.fail(line, "a commit can change only the files of the fixture's project, not %s", paths[i])
	}
	f.commits = append(f.commits, commit{subject, paths})
}

func isOutOfBounds(path string) bool {
	path = strings.TrimPrefix(path, "-")
	return !filepath.IsLocal(path) || slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(path)), "/"), ".git")
}

// makeHistory makes a repository in an empty folder. Its first commit has the fixture's project, and the described ones follow by the hour.
func (f *fixture) makeHistory(folder string) error {
	if err := f.copyProject(folder); err != nil {
		return err
	}
	if _, err := git(folder, firstCommitTime(), "init", "-q", "-b", "main"); err != nil {
		return err
	}
	for i, c := range append([]commit{{subject: "Write the handoff"}}, f.commits...) {
		if err := c.make(folder, firstCommitTime().Add(time.Duration(i)*time.Hour)); err != nil {
			return err
		}
	}
	return nil
}

// copyProject leaves out the fixtures' comments, and any link, which could lead a commit's change elsewhere.
func (f *fixture) copyProject(folder string) error {
	project := os.DirFS(f.project)
	return fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || isOutOfBounds(name) {
			return err
		}
		text, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		if isFixture(entry.Name()) {
			text = []byte(f.uncommented(string(text)))
		}
		return writeFile(filepath.Join(folder, name), string(text))
	})
}

func (c commit) make(folder string, when time.Time) error {
	for _, path := range c.paths {
		if err := c.change(folder, path); err != nil {
			return err
		}
	}
	if _, err := git(folder, when, "add", "--all", "--force"); err != nil {
		return err
	}
	_, err := git(folder, when, "commit", "-q", "--allow-empty", "-m", c.subject)
	return err
}

// change adds the subject to a file as its last line, or removes the file.
func (c commit) change(folder, path string) error {
	if removed, ok := strings.CutPrefix(path, "-"); ok {
		_, err := git(folder, firstCommitTime(), "rm", "-qr", "--", removed)
		return err
	}
	path = filepath.Join(folder, path)
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeFile(path, string(text)+c.subject+"\n")
}
