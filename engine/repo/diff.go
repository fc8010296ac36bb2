package repo

import (
	"bufio"
	"slices"
	"strings"
	"sync"
)

// Change is what a commit did to one file.
type Change struct {
	Kind ChangeKind
	Path string
	// OldPath is set if the file had another name before.
	OldPath string

	result treeEntry
}

// ChangeKind says how a file was changed.
type ChangeKind int

// The kinds of change. A Rename leaves the content as it was; a file that is renamed and edited is a Modification.
const (
	Modification ChangeKind = iota
	Addition
	Deletion
	Rename
)

// WithFiles returns commits that [Repository.Log] gave, with their changes and files.
func (r *Repository) WithFiles(commits ...Commit) ([]Commit, error) {
	whole := slices.Clone(commits)
	var plain []*Commit
	for i := range whole {
		if len(whole[i].Parents) <= 1 {
			plain = append(plain, &whole[i])
		}
	}
	diffs, err := r.diffs.ofCommits(plain)
	if err != nil {
		return nil, err
	}
	for i, commit := range plain {
		commit.Changes, commit.Files = diffs[i].changes, diffs[i].files
	}
	return whole, nil
}

func (r *Repository) oneWithFiles(commit Commit) (Commit, error) {
	whole, err := r.WithFiles(commit)
	if err != nil {
		return Commit{}, err
	}
	return whole[0], nil
}

// pair is a line of input to diff-tree: a commit and its parent, if it has one, or else an older tree and a newer one.
type pair struct{ first, second string }

// diff is git's answer for a pair.
type diff struct {
	// changes is sorted by path, and files is in git's order.
	changes []Change
	files   []string
	err     error
}

// changeTo returns the zero value for a path that is unchanged.
func changeTo(sorted []Change, name string) Change {
	i, ok := slices.BinarySearchFunc(sorted, name, func(c Change, name string) int { return strings.Compare(c.Path, name) })
	if !ok {
		return Change{}
	}
	return sorted[i]
}

// differ is a diff-tree process, which is asked about each pair only once.
type differ struct {
	process *process
	mutex   sync.Mutex
	known   map[pair]*diff
}

func newDiffer(g *git, options ...string) *differ {
	args := append([]string{"diff-tree", "--stdin", "-z", "--root", "--always"}, options...)
	process := g.process(args...)
	process.env = []string{"GIT_FLUSH=0"}
	return &differ{process: process, known: map[pair]*diff{}}
}

// ofCommits compares each commit with its first parent.
func (d *differ) ofCommits(commits []*Commit) ([]*diff, error) {
	pairs := make([]pair, len(commits))
	for i, commit := range commits {
		pairs[i] = pair{commit.ID, commit.FirstParent()}
	}
	return d.of(pairs...)
}

// of returns the diffs of the pairs, up to the first that git cannot give.
func (d *differ) of(pairs ...pair) ([]*diff, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	diffs := make([]*diff, 0, len(pairs))
	for i, p := range pairs {
		if d.known[p] == nil {
			_ = d.ask(pairs[i:]) // the pair that git stops at is asked about again, alone
		}
		if d.known[p] == nil {
			if err := d.ask(pairs[i : i+1]); err != nil {
				d.known[p] = &diff{err: err}
			}
		}
		answer := d.known[p]
		if answer.err != nil {
			return diffs, answer.err
		}
		diffs = append(diffs, answer)
	}
	return diffs, nil
}

// ask notes the answers for those of the pairs that are not known yet.
func (d *differ) ask(pairs []pair) error {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return d.known[p] != nil })
	var question strings.Builder
	for _, p := range pairs {
		question.WriteString(strings.TrimSpace(p.first+" "+p.second) + "\n")
	}
	// Git echoes the empty line, and only then writes out what it has buffered.
	return d.process.ask(question.String()+"\n", func(out *bufio.Reader) error {
		for _, p := range pairs {
			answer, err := d.read(out, p)
			if err != nil {
				return err
			}
			d.known[p] = answer
		}
		if end, err := out.ReadByte(); err != nil || end != '\n' {
			return errOddOutput
		}
		return nil
	})
}

func (d *differ) read(out *bufio.Reader, asked pair) (*diff, error) {
	heading := asked.first + "\x00"
	if asked.first == emptyTree(asked.second) {
		// Git passes over a tree that it lacks in silence.
		if next, err := out.Peek(1); err == nil && next[0] == '\n' {
			return &diff{err: d.process.git.missingObject()}, nil
		}
		heading = asked.first + " " + asked.second + "\n"
	}
	if got, _ := out.ReadString(heading[len(heading)-1]); got != heading {
		return nil, errOddOutput
	}
	var answer diff
	for {
		if next, err := out.Peek(1); err != nil {
			return nil, errOddOutput
		} else if next[0] != ':' {
			break
		}
		change, err := readChange(out)
		if err != nil {
			return nil, err
		}
		if change.OldPath != "" {
			answer.files = append(answer.files, change.OldPath)
		}
		answer.files, answer.changes = append(answer.files, change.Path), append(answer.changes, change)
	}
	slices.SortFunc(answer.changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return &answer, nil
}

// readChange reads ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS" and the path, or both paths of a rename.
func readChange(out *bufio.Reader) (Change, error) {
	field, err := readFields(out, 2)
	if err != nil {
		return Change{}, err
	}
	words := strings.Split(field[0], " ")
	if len(words) != 5 {
		return Change{}, errOddOutput
	}
	change := Change{Path: field[1], result: treeEntry{mode: words[1], id: words[3]}}
	switch status := words[4]; {
	case status == "A":
		change.Kind = Addition
	case status == "D":
		change.Kind = Deletion
	case strings.HasPrefix(status, "R"):
		renamed, err := readFields(out, 1)
		if err != nil {
			return Change{}, err
		}
		change.OldPath, change.Path = change.Path, renamed[0]
		if words[2] == words[3] {
			change.Kind = Rename
		}
	}
	return change, nil
}
