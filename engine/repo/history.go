package repo

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Commit is one commit and the files that it changed. A merge lists none.
type Commit struct {
	ID, Subject string
	// Body is the rest of its message, cut off after 2,000 bytes.
	Body    string
	Parents []string
	Files   []string
	// Added holds those of the files that are new, and Renamed maps each old name to the new one.
	Added   []string
	Renamed map[string]string
	// Time is when it was committed.
	Time time.Time
}

type commit struct {
	Commit
	diffed bool
	// number counts the commits that were named before it. Its position in the log is negative until it has been read.
	number, position int
	parents          []*commit
}

func (c *commit) isRead() bool { return c.position >= 0 }

// withoutFiles needs no lock, as it leaves out all that may change once the commit has been read.
func (c *commit) withoutFiles() Commit {
	return Commit{ID: c.ID, Subject: c.Subject, Body: c.Body, Parents: c.Parents, Time: c.Time}
}

// history is the commit graph, read from the newest commit down only as far as questions need.
// No commit comes before one of its children.
type history struct {
	mutex    sync.Mutex
	log      *session
	diffs    *session
	commits  []*commit
	byID     map[string]*commit
	complete bool

	// The commits below HEAD that have been searched for changes, newest first.
	line      walk
	scanned   []*commit
	changedAt map[string]int
	// stuck says why the search can go no further.
	stuck error
}

func (h *history) open(r *Repository) {
	tips := []string{"--branches", "--remotes"}
	if r.head != "" {
		tips = append(tips, r.head)
	}
	renames := "-M"
	if r.git.partial {
		renames = "-M100%"
	}
	list := []string{"rev-list", "--date-order", "--encoding=UTF-8", "--format=%P%x00%ct%x00%s%n%b%x00"}
	h.log = r.git.session(slices.Concat(list, tips, []string{"--"})...)
	h.diffs = r.git.session("diff-tree", "--stdin", "-r", "-z", "--root", "--always", "--name-status", renames)
	h.byID = map[string]*commit{}
	h.line, h.changedAt = h.walk([]string{r.head}, nil), map[string]int{}
	h.complete = r.head == ""
}

// node returns the one value that stands for a commit, which the log may not have reached yet.
func (h *history) node(id string) *commit {
	c := h.byID[id]
	if c == nil {
		c = &commit{Commit: Commit{ID: id}, number: len(h.byID), position: -1}
		h.byID[id] = c
	}
	return c
}

// add takes in the log's next commit.
func (h *history) add(read Commit) {
	c := h.node(read.ID)
	c.Commit, c.position = read, len(h.commits)
	for _, id := range read.Parents {
		c.parents = append(c.parents, h.node(id))
	}
	h.commits = append(h.commits, c)
}

// readUntil reads the start of the log, and then reads ahead until told to stop. That uses time in which the caller waits anyway.
func (h *history) readUntil(stop func() bool) error {
	const mostAhead = 10_000
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if _, err := h.at(0); err != nil {
		return err
	}
	for !stop() && !h.complete && len(h.commits) < mostAhead {
		if _, err := h.at(len(h.commits)); err != nil {
			break // the session keeps the error for a question that needs this part
		}
	}
	return nil
}

// at returns the i-th commit, or nil past the last.
func (h *history) at(i int) (*commit, error) {
	for i >= len(h.commits) && !h.complete {
		if err := h.log.ask("", h.readCommits); err != nil {
			return nil, err
		}
	}
	if i >= len(h.commits) {
		return nil, nil
	}
	return h.commits[i], nil
}

func (h *history) readCommits(out *bufio.Reader) error {
	for range 128 {
		header, err := readField(out, '\n')
		if errors.Is(err, io.EOF) {
			return h.finish()
		}
		if err != nil {
			return err
		}
		id := strings.TrimPrefix(header, "commit ")
		if !isFullID(id) {
			return errOddOutput
		}
		details, err := readField(out, '\n')
		if err != nil {
			return err
		}
		read, err := parseCommit(id, details)
		if err != nil {
			return err
		}
		read.Body, err = readBody(out)
		if err != nil {
			return err
		}
		h.add(read)
	}
	return nil
}

func parseCommit(id, details string) (Commit, error) {
	parents, rest, _ := strings.Cut(details, "\x00")
	stamp, subject, ok := strings.Cut(rest, "\x00")
	if !ok {
		return Commit{}, errOddOutput
	}
	seconds, _ := strconv.ParseInt(stamp, 10, 64) // git prints nothing for a commit whose time is damaged
	return Commit{ID: id, Subject: subject, Parents: strings.Fields(parents), Time: time.Unix(seconds, 0).UTC()}, nil
}

// readBody keeps the start of a message's body, and reads past its end.
func readBody(out *bufio.Reader) (string, error) {
	const longest = 2000
	body := ""
	for {
		part, err := out.ReadSlice(0)
		body += string(part[:min(len(part), longest-len(body))])
		if err == nil {
			break
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return "", errOddOutput
		}
	}
	if _, err := out.Discard(len("\n")); err != nil {
		return "", errOddOutput
	}
	return strings.ToValidUTF8(strings.TrimRight(body, "\n\x00"), ""), nil
}

// finish accepts the end of the log, which holds HEAD at least.
func (h *history) finish() error {
	if err := h.log.command.Wait(); err != nil {
		return err
	}
	if len(h.commits) == 0 {
		return errOddOutput
	}
	h.complete = true
	return nil
}

func (h *history) diff(commits []*commit) error {
	commits = slices.DeleteFunc(slices.Clone(commits), func(c *commit) bool { return c.diffed })
	if len(commits) == 0 {
		return nil
	}
	var question strings.Builder
	for _, c := range commits {
		question.WriteString(c.ID + "\n")
	}
	// Git echoes a line that is no commit, which marks the end of the answer.
	asked := commits
	err := h.diffs.ask(question.String()+"\n", func(out *bufio.Reader) error {
		var current *commit
		for {
			if next, err := out.Peek(1); err != nil || next[0] == '\n' {
				if err == nil && len(commits) > 0 {
					return errOddOutput
				}
				_, err = out.Discard(1)
				return err
			}
			field, err := readField(out, 0)
			switch {
			case err != nil:
				return err
			case len(commits) > 0 && field == commits[0].ID:
				current, commits = commits[0], commits[1:]
				current.Files, current.Added, current.Renamed = nil, nil, nil // an earlier answer may have broken off
			case current == nil:
				return errOddOutput
			default:
				if err := current.readChange(field, out); err != nil {
					return err
				}
			}
		}
	})
	for _, c := range asked {
		c.diffed = err == nil
	}
	return err
}

func (c *commit) readChange(status string, out *bufio.Reader) error {
	name, err := readField(out, 0)
	c.Files = append(c.Files, name)
	if status == "A" {
		c.Added = append(c.Added, name)
	}
	if err != nil || !strings.HasPrefix(status, "R") {
		return err
	}
	renamed, err := readField(out, 0)
	c.Files = append(c.Files, renamed)
	if c.Renamed == nil {
		c.Renamed = map[string]string{}
	}
	c.Renamed[name] = renamed
	return err
}

// scan searches further below HEAD until enough says so or the history ends.
func (h *history) scan(enough func() bool) error {
	for !enough() {
		if h.stuck != nil {
			return h.stuck
		}
		batch, err := h.line.take(min(8+len(h.scanned), 512))
		if len(batch) == 0 || err != nil {
			h.stuck = err
			return err
		}
		for _, c := range batch {
			for _, name := range c.Files {
				if _, seen := h.changedAt[name]; !seen {
					h.changedAt[name] = len(h.scanned)
				}
			}
			h.scanned = append(h.scanned, c)
		}
	}
	return nil
}
