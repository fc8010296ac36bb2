package repo

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Commit is one commit of a branch.
type Commit struct {
	ID, Subject string
	// Body is the rest of its message, without the middle if it has more than 2,000 bytes.
	Body    string
	Parents []string
	// Time is when it was committed, and AuthorTime when it was first made. A rebase changes only the former.
	Time, AuthorTime time.Time
	// Changes says what it did to each file, and Files holds their paths, both of them for a rename.
	// A merge has neither, nor has a commit as [Repository.Log] yields it.
	Changes []Change
	Files   []string
}

// FirstParent returns nothing for the first commit.
func (c *Commit) FirstParent() string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// Log yields the commits that lead up to tip but to none of the others, newest first, and ends after an error.
// All are full ids. The commits lack their files, which are the slow part; see [Repository.WithFiles].
func (r *Repository) Log(tip string, after ...string) iter.Seq2[Commit, error] {
	return r.log.reachable([]string{tip}, after)
}

// Between returns the commits that [Repository.Log] yields, with their files.
func (r *Repository) Between(tip string, after ...string) ([]Commit, error) {
	var commits []Commit
	for commit, err := range r.Log(tip, after...) {
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
	}
	return r.WithFiles(commits...)
}

// Recent returns at most limit commits with their files, newest first, starting at a full id.
func (r *Repository) Recent(tip string, limit int) ([]Commit, error) {
	var commits []Commit
	for commit, err := range r.Log(tip) {
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
		if len(commits) >= limit {
			break
		}
	}
	return r.WithFiles(commits...)
}

// Contains reports whether a commit is one of the tips or leads up to one. All are full ids.
func (r *Repository) Contains(id string, tips ...string) (bool, error) {
	if slices.Contains(tips, id) {
		return true, nil
	}
	for commit, err := range r.log.reachable(tips, []string{id}) {
		if err != nil || slices.Contains(commit.Parents, id) {
			return err == nil, err
		}
	}
	return false, nil
}

// commitLog is git's list of the commits of HEAD and of every local and remote branch. None comes before one of its children.
// It is read only as far as questions need, which keeps a huge history out of memory.
type commitLog struct {
	process *process

	mutex     sync.Mutex
	commits   []*Commit
	positions map[string]int
	complete  bool
}

func newCommitLog(g *git, head string) *commitLog {
	const format = "--format=%P%x00%ct%x00%at%x00%s%x00%b%x00"
	return &commitLog{
		process:   g.process("rev-list", "--date-order", "--encoding=UTF-8", format, "--branches", "--remotes", head, "--"),
		positions: map[string]int{},
		complete:  head == "",
	}
}

// reachable picks from the list what "git rev-list TIPS --not EXCLUDED" would print.
// Git answers one such question for each process, and every handoff has several of its own.
func (l *commitLog) reachable(tips, excluded []string) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		// Both hold commits that are still to come in the list.
		wanted, unwanted := map[string]bool{}, map[string]bool{}
		for _, id := range tips {
			wanted[id] = true
		}
		for _, id := range excluded {
			unwanted[id] = true
		}
		for position := l.earliest(slices.Concat(tips, excluded)); len(wanted) > 0; position++ {
			commit, err := l.at(position)
			if err != nil {
				yield(Commit{}, err)
			}
			if commit == nil {
				return
			}
			if unwanted[commit.ID] {
				addParents(unwanted, commit)
			} else if wanted[commit.ID] {
				addParents(wanted, commit)
				if !yield(*commit, nil) {
					return
				}
			}
			delete(wanted, commit.ID)
			delete(unwanted, commit.ID)
		}
	}
}

func addParents(set map[string]bool, commit *Commit) {
	for _, id := range commit.Parents {
		set[id] = true
	}
}

// earliest returns a position before which none of some commits stands.
func (l *commitLog) earliest(ids []string) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	earliest := len(l.commits)
	for _, id := range ids {
		if position, ok := l.positions[id]; ok {
			earliest = min(earliest, position)
		}
	}
	return earliest
}

// at returns nil past the last commit.
func (l *commitLog) at(position int) (*Commit, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for position >= len(l.commits) {
		if more, err := l.readMore(); !more {
			return nil, err
		}
	}
	return l.commits[position], nil
}

// firstParents returns a commit and its line of first parents, at most limit commits in all. It must be on a branch.
func (l *commitLog) firstParents(id string, limit int) ([]*Commit, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var line []*Commit
	for len(line) < limit {
		position, ok := l.positions[id]
		if !ok {
			if more, err := l.readMore(); !more {
				return nil, cmp.Or[error](err, errOddOutput)
			}
			continue
		}
		line = append(line, l.commits[position])
		id = l.commits[position].FirstParent()
		if id == "" {
			break
		}
	}
	return line, nil
}

// readMore reports false once the list has ended or failed. Its caller holds the lock.
func (l *commitLog) readMore() (bool, error) {
	const atOnce = 128
	if l.complete {
		return false, nil
	}
	err := l.process.ask("", func(out *bufio.Reader) error {
		for range atOnce {
			// The list holds HEAD at least.
			if _, err := out.Peek(1); errors.Is(err, io.EOF) && len(l.commits) > 0 {
				err = l.process.command.Wait()
				l.complete = err == nil
				return err
			}
			commit, err := readCommit(out)
			if err != nil {
				return err
			}
			l.positions[commit.ID] = len(l.commits)
			l.commits = append(l.commits, commit)
		}
		return nil
	})
	return err == nil, err
}

// readCommit reads "commit ID", a line end, the fields of the format and another line end.
func readCommit(out *bufio.Reader) (*Commit, error) {
	field, err := readFields(out, 5)
	if err != nil {
		return nil, err
	}
	id, parents, _ := strings.Cut(strings.TrimPrefix(field[0], "commit "), "\n")
	if _, err := out.Discard(len("\n")); err != nil || !isFullID(id) {
		return nil, errOddOutput
	}
	return &Commit{
		ID: id, Parents: strings.Fields(parents),
		Time: parseTime(field[1]), AuthorTime: parseTime(field[2]),
		Subject: field[3], Body: strings.ToValidUTF8(strings.TrimRight(shortenBody(field[4]), "\n"), ""),
	}, nil
}

// shortenBody keeps the last lines too, as trailers such as "Closes #4" stand there. It splits no word.
func shortenBody(body string) string {
	const head, tail = 1600, 400
	if len(body) <= head+tail {
		return body
	}
	_, last, _ := strings.Cut(body[len(body)-tail:], "\n")
	return body[:max(0, strings.LastIndexAny(body[:head], " \n"))] + "\n" + last
}

func parseTime(seconds string) time.Time {
	count, _ := strconv.ParseInt(seconds, 10, 64) // git prints nothing for a commit whose time is damaged
	return time.Unix(count, 0).UTC()
}
