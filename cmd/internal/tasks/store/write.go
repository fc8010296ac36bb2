package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine/tree"
)

// SetStatus changes a task's status, and no other byte. Under the lock it reads the task again, and
// writes only if allowed agrees. It returns the task as it was just before, or nil if allowed refused.
func (l *List) SetStatus(ctx context.Context, id string, status Status, allowed func(*Task) bool) (before *Task, err error) {
	write := func() error {
		task := l.read(id)
		switch {
		case task == nil:
			return fmt.Errorf("task %s no longer exists", id)
		case task.Fault != "":
			return fmt.Errorf("task %s is unreadable: %s", id, task.Fault)
		case !allowed(task):
			return nil
		}
		file := task.file()
		data := file.Apply(tree.Edit{Range: file.Root.Get("status").Range, Text: `"` + string(status) + `"`})
		if err := atomicfile.Replace(l.path(id), task.data, data); err != nil {
			return err
		}
		delete(l.known, id)
		before = task
		return nil
	}
	err = l.Locked(ctx, id+".json", func() error {
		if err := write(); !errors.Is(err, atomicfile.ErrChanged) {
			return err
		}
		return write() // somebody wrote without the lock
	})
	return before, err
}

// Draft is a task to add.
type Draft struct {
	Subject     string            `json:"subject"`
	Description string            `json:"description"`
	ActiveForm  string            `json:"activeForm"`
	Metadata    map[string]string `json:"metadata"`
}

// Add writes a new pending task, and returns its id. It refuses one that would not pass the linter.
func (l *List) Add(ctx context.Context, draft Draft) (id string, err error) {
	if err := os.MkdirAll(l.Dir, 0o777); err != nil {
		return "", fmt.Errorf("cannot create the task list: %w", err)
	}
	err = l.Locked(ctx, ".lock", func() error {
		id, err = l.nextID()
		if err != nil {
			return err
		}
		data, err := draft.encode(id)
		if err != nil {
			return err
		}
		if err := l.lint(id, data); err != nil {
			return fmt.Errorf("nothing was saved, as the new task would not pass: %w", err)
		}
		return atomicfile.Create(l.path(id), data)
	})
	return id, err
}

func (d Draft) encode(id string) ([]byte, error) {
	data, err := json.Marshal(struct {
		ID string `json:"id"`
		Draft
		Status    Status    `json:"status"`
		Blocks    [0]string `json:"blocks"`
		BlockedBy [0]string `json:"blockedBy"`
	}{ID: id, Draft: d, Status: Pending}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	return append(data, '\n'), err
}

func (l *List) nextID() (string, error) {
	names, err := l.names()
	if err != nil {
		return "", err
	}
	mark, err := os.ReadFile(filepath.Join(l.Dir, ".highwatermark"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot tell the next id: %w", err)
	}
	ids := slices.Collect(maps.Keys(names))
	highest := new(big.Int)
	for _, id := range append(ids, strings.TrimSpace(string(mark))) {
		if n, ok := new(big.Int).SetString(id, 10); ok && n.Cmp(highest) > 0 {
			highest = n
		}
	}
	return highest.Add(highest, big.NewInt(1)).String(), nil
}
