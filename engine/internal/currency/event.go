package currency

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// event is one commit of the branch's own line. A merge stands for all that it brought.
type event struct {
	*repo.Commit
	// commits holds it and the merged ones, less those that were reverted.
	commits []*repo.Commit
	// files leaves out handoffs, and files that were only renamed.
	files changedFiles
	// seen says that the writer has ticked a step since, or revised the handoff. overruled says the latter.
	seen, overruled bool
	// isExplained says that a proved step accounts for it.
	isExplained bool
}

// changedFiles sorts a commit's files once for all handoffs, as one commit may bring thousands of those.
type changedFiles struct {
	// work holds those that are not named like handoffs, code those of them that are no documents or settings, and added the new ones.
	work, code, added []string
	addedHandoffs     []string
}

// readEvents reads the next few of the history's line. It fails once there are more than may be read.
func (c *comparison) readEvents() error {
	var wanted []repo.Commit
	var sizes []int
	for _, group := range atMost(c.history.line[len(c.events):], eventsAtOnce) {
		if c.commitsRead += len(group); c.commitsRead > mostCommits {
			break
		}
		for _, commit := range group {
			wanted = append(wanted, *commit)
		}
		sizes = append(sizes, len(group))
	}
	whole, err := c.checkout.WithFiles(wanted...)
	if err != nil {
		return err
	}
	for _, size := range sizes {
		e := c.newEvent(whole[:size])
		e.seen, e.overruled = c.origin.beforeTick[e.ID], c.origin.beforeRevision[e.ID]
		c.explain(e)
		c.events, whole = append(c.events, e), whole[size:]
	}
	if c.commitsRead > mostCommits {
		return c.tooMany()
	}
	return nil
}

var errTooMany = errors.New("more commits have been made since than are compared")

func (c *comparison) tooMany() error {
	command := "git log"
	if c.origin.written != "" {
		command += " " + c.origin.written[:7] + "..HEAD"
	}
	return fmt.Errorf("%w; read them with %s", errTooMany, command)
}

// newEvent takes commits that have their files.
func (c *comparison) newEvent(commits []repo.Commit) *event {
	e := &event{Commit: &commits[0]}
	isOwn := func(name string) bool { return name == c.name }
	for i, commit := range commits {
		if c.history.isUndone[commit.ID] {
			continue
		}
		files := c.files.Get(commit.ID, func() *changedFiles { return sortFiles(commit.Changes) })
		e.commits = append(e.commits, &commits[i])
		e.files.work = append(e.files.work, files.work...)
		e.files.code = append(e.files.code, files.code...)
		e.files.added = append(e.files.added, files.added...)
		e.files.addedHandoffs = append(e.files.addedHandoffs, files.addedHandoffs...)
	}
	e.files.work, e.files.code = slices.DeleteFunc(e.files.work, isOwn), slices.DeleteFunc(e.files.code, isOwn)
	return e
}

func sortFiles(changes []repo.Change) *changedFiles {
	var files changedFiles
	for _, change := range changes {
		name, isNew := change.Path, change.Kind == repo.Addition
		if find.NamedLikeHandoff(name) && isNew {
			files.addedHandoffs = append(files.addedHandoffs, name)
		}
		if find.NamedLikeHandoff(name) || change.Kind == repo.Rename {
			continue
		}
		files.work = append(files.work, name)
		// A tool's settings, such as .github/, do a step only if something ties them to it.
		if !isDocument(name) && !strings.HasPrefix(name, ".") {
			files.code = append(files.code, name)
		}
		if isNew {
			files.added = append(files.added, name)
		}
	}
	return &files
}

func isDocument(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".markdown", ".rst", ".adoc"}, strings.ToLower(path.Ext(name)))
}

func (c *comparison) isHandoff(name string) bool {
	return name == c.name || find.NamedLikeHandoff(name)
}

var (
	aheadWords  = prose.Named("history.ahead")
	denialWords = prose.Named("state.denial")
	reverting   = prose.Named("commit.revert")
)

// message is what a commit says that it does.
type message struct {
	subject terms
	// body has the terms of each line that tells of work done.
	body func() []terms
}

func (c *comparison) messageOf(commit *repo.Commit) *message {
	return c.messages.Get(commit.ID, func() *message {
		subject, body := commit.Subject, commit.Body
		// Where a message lacks its blank line, git has joined all of its lines into the subject.
		if len(subject) > longestSubject {
			body = strings.ReplaceAll(subject[:min(len(subject), longestText)], " - ", "\n") + "\n" + body
		}
		return &message{subjectTerms(subject), sync.OnceValue(func() []terms { return linesOfWork(body) })}
	})
}

// linesOfWork leaves out a line that looks ahead, as "Next:" does, the rest of its paragraph, and a list that it introduces.
func linesOfWork(body string) (lines []terms) {
	ahead, introduces := false, false
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line == "" {
			ahead = ahead && introduces
			continue
		}
		introduces = strings.HasSuffix(line, ":") || strings.HasPrefix(line, "#")
		ahead = ahead || aheadWords.In(line)
		if !ahead && !denialWords.In(line) {
			lines = append(lines, termsOf(line))
		}
	}
	return lines
}
