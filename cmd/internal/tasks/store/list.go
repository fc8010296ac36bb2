// Package store reads and writes the folder of a Claude Code task list.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

// List is a folder of tasks, which other programs may be changing. It is not safe for concurrent use.
type List struct {
	Dir string

	// linter judges a task by the dialect alone. reader also knows the project's rules, which may hide secrets of their own.
	linter, reader *engine.Linter
	// known spares a long run from parsing every file again between tasks.
	known map[string]*Task
}

// ConfigDir returns the folder where Claude Code keeps its files.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; set CLAUDE_CONFIG_DIR, or pass --dir", err)
	}
	return filepath.Join(home, ".claude"), nil
}

// ErrNoList says that neither a flag nor the environment names a list.
var ErrNoList = errors.New("no task list is named; pass --dir DIR or --list ID, or set CLAUDE_CODE_TASK_LIST_ID")

// Open returns the list in a folder, or else the one with an id, or else the one that the environment names.
// The folder need not exist yet. The rules judge what is read and added; some may name a dialect of the team's own.
func Open(dir, id string, rules []*engine.Rule, added ...*dialect.Dialect) (*List, error) {
	if dir == "" {
		id = cmp.Or(id, os.Getenv("CLAUDE_CODE_TASK_LIST_ID"))
		if id == "" {
			return nil, ErrNoList
		}
		config, err := ConfigDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(config, "tasks", FolderName(id))
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A task is judged by itself here, and the list as a whole by its readers.
	comparesPeers := func(rule *engine.Rule) bool { return rule.HasTag(tag.Peers) }
	options := engine.Options{Dialect: handoff.DialectTask, Dialects: added}
	linter, err := engine.NewLinter(slices.DeleteFunc(slices.Clone(rules), comparesPeers), options)
	if err != nil {
		return nil, err
	}
	options.FindConfig = true
	reader, err := engine.NewLinter(rules, options)
	return &List{Dir: dir, linter: linter, reader: reader, known: map[string]*Task{}}, err
}

// FolderName returns the name that Claude Code gives the folder of a list.
// It replaces UTF-16 units, so that an emoji becomes two hyphens.
func FolderName(id string) string {
	const kept = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	var name strings.Builder
	for _, r := range id {
		if strings.ContainsRune(kept, r) {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", utf16.RuneLen(r)))
		}
	}
	return name.String()
}

// ID returns the name that Claude Code knows the list by.
func (l *List) ID() string { return filepath.Base(l.Dir) }

// Read returns the tasks as they are now, the unreadable ones included, lowest id first.
func (l *List) Read() (Tasks, error) {
	names, err := l.names()
	tasks := make(Tasks, 0, len(names))
	for id, name := range names {
		if name != id+".json" {
			tasks = append(tasks, misnamed(id, name))
		} else if task := l.current(id); task != nil {
			tasks = append(tasks, task)
		}
	}
	slices.SortFunc(tasks, byID)
	return tasks, err
}

func misnamed(id, name string) *Task {
	return &Task{ID: id, Kind: General, Fault: fmt.Sprintf("its file is named %s; rename it %s.json", name, id)}
}

func byID(a, b *Task) int { return compareIDs(a.ID, b.ID) }

// Get returns those of the given tasks that exist, lowest id first.
func (l *List) Get(ids ...string) Tasks {
	tasks := make(Tasks, 0, len(ids))
	for _, id := range ids {
		if task := l.current(id); task != nil {
			tasks = append(tasks, task)
		}
	}
	slices.SortFunc(tasks, byID)
	return tasks
}

func (l *List) current(id string) *Task {
	if task := l.known[id]; task != nil && task.Fault == "" {
		now, err := os.Lstat(l.path(id))
		was := task.info
		if err == nil && os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime()) {
			return task
		}
	}
	return l.read(id)
}

// missingList is the folder of a list that does not exist.
type missingList string

func (dir missingList) Error() string { return "there is no task list at " + string(dir) }
func (missingList) Unwrap() error     { return fs.ErrNotExist }

// names returns the name of each id's file. Of 7.JSON and 7.json it takes the latter, which is listed later.
func (l *List) names() (map[string]string, error) {
	entries, err := os.ReadDir(l.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingList(l.Dir)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the task list: %w", err)
	}
	names := map[string]string{}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(strings.ToLower(entry.Name()), ".json"); ok && isID(id) {
			names[id] = entry.Name()
		}
	}
	return names, nil
}

func (l *List) path(id string) string { return filepath.Join(l.Dir, id+".json") }

func isID(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// compareIDs orders decimal numbers of any length.
func compareIDs(a, b string) int {
	x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y), strings.Compare(a, b))
}
