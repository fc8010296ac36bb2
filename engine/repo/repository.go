// Package repo answers questions about a git repository. It only reads, runs
// none of the repository's configured programs, and starts a fixed number of
// processes however many questions are asked. Paths are relative to the root, with "/".
package repo

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

// Repository is a working tree and its history. It is safe for concurrent use.
type Repository struct {
	git     *git
	tree    *os.Root
	head    string
	shallow bool
	partial bool
	remote  bool

	tracked func() ([]string, error)
	byName  func() map[string][]string
	status  func() (worktreeStatus, error)
	refs    func() (references, error)

	objects, contents, ignores *session
	history                    history
}

// ErrNoRepository is what [Open] returns for a folder that is in none.
var ErrNoRepository = errors.New("the file is not in a git repository")

// Root returns the root of the repository that holds an absolute folder. It starts no process.
func Root(folder string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder, true
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return "", false
		}
		folder = parent
	}
}

// Open opens the repository that holds a folder. Close it when done.
func Open(folder string) (*Repository, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	root, ok := Root(folder)
	if !ok {
		return nil, ErrNoRepository
	}
	r := &Repository{git: &git{root: root}}
	var located error
	var group sync.WaitGroup
	group.Go(func() { located = r.locateHead() })
	settings, err := r.readConfiguration()
	group.Wait()
	if located != nil {
		return nil, located
	}
	if err == nil {
		r.tree, err = os.OpenRoot(root)
	}
	if err != nil {
		return nil, err
	}
	r.git.settings = settings
	r.tracked, r.byName = sync.OnceValues(r.readTracked), sync.OnceValue(r.indexByName)
	r.status, r.refs = sync.OnceValues(r.readStatus), sync.OnceValues(r.readReferences)
	r.objects, r.contents = r.git.session("cat-file", "--batch-check"), r.git.session("cat-file", "--batch")
	r.ignores = r.git.session("check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")
	r.history.open(r)
	return r, nil
}

func (r *Repository) locateHead() error {
	out, err := r.git.run("rev-parse", "--is-shallow-repository", "--revs-only", "HEAD")
	shallow, head, _ := strings.Cut(strings.TrimSpace(out), "\n")
	r.shallow, r.head = shallow == "true", head
	return err
}

// readConfiguration returns the settings that switch off each configured filter, as git has no one switch for all.
func (r *Repository) readConfiguration() ([]string, error) {
	out, err := r.git.run("config", "-z", "--name-only", "--get-regexp", `^filter\.|^extensions\.partialclone$|^remote\..*\.(promisor|url)$`)
	if err != nil && !errors.Is(err, errNo) {
		return nil, err
	}
	var settings []string
	for _, key := range fields(out) {
		switch {
		case strings.HasPrefix(key, "filter."):
			settings = append(settings, key, "")
		case strings.HasSuffix(key, ".url"):
			r.remote = true
		default:
			r.partial = true
		}
	}
	return settings, nil
}

// Close ends the repository's git processes.
func (r *Repository) Close() error {
	r.git.close()
	return r.tree.Close()
}

// Dir returns the absolute path of the working tree's root.
func (r *Repository) Dir() string { return r.git.root }

// Head returns the id of the commit that is checked out, or nothing before the first commit.
func (r *Repository) Head() string { return r.head }

// Shallow reports whether the clone lacks part of its history.
func (r *Repository) Shallow() bool { return r.shallow }

// Resolve returns the full id of the commit that hex digits name, or nothing if there is none.
func (r *Repository) Resolve(hex string) (string, error) {
	if !isHex(hex) {
		return "", nil
	}
	id, kind, err := r.lookUp(hex + "^{commit}")
	if kind == "ambiguous" {
		return "", errors.New("several objects start with this id")
	}
	// A branch or tag may be spelt like an id.
	if kind != "commit" || !strings.HasPrefix(id, strings.ToLower(hex)) {
		return "", err
	}
	return id, err
}

func isHex(text string) bool {
	return len(text) >= 4 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func (r *Repository) lookUp(name string) (id, kind string, err error) {
	if strings.ContainsAny(name, "\r\n\x00") {
		return "", "missing", nil
	}
	err = r.objects.ask(name+"\n", func(out *bufio.Reader) (err error) {
		id, kind, _, err = readHeader(out)
		return err
	})
	return id, kind, err
}

func readHeader(out *bufio.Reader) (id, kind string, size int, err error) {
	line, err := readField(out, '\n')
	words := strings.Split(line, " ")
	last := words[len(words)-1]
	if size, notSize := strconv.Atoi(last); notSize == nil && len(words) == 3 {
		return words[0], words[1], size, err
	}
	return "", last, 0, err
}

// Content returns at most limit bytes of a file as a commit has it, or nil if it is not there.
func (r *Repository) Content(commit, path string, limit int) (content []byte, err error) {
	if !isHex(commit) || strings.ContainsAny(path, "\r\n\x00") || !filepath.IsLocal(path) {
		return nil, nil
	}
	err = r.contents.ask(commit+":"+path+"\n", func(out *bufio.Reader) error {
		id, kind, size, err := readHeader(out)
		if err != nil || id == "" {
			return err
		}
		data := make([]byte, min(size, limit))
		if _, err := io.ReadFull(out, data); err != nil {
			return err
		}
		if kind == "blob" {
			content = data
		}
		_, err = out.Discard(size - len(data) + len("\n"))
		return err
	})
	return content, err
}
