package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// rewriteTime is how long another program may need to finish writing a file in place.
const rewriteTime = 100 * time.Millisecond

// read returns nil if there is no such file.
func (l *List) read(id string) *Task {
	task := l.readOnce(id)
	if task != nil && task.Fault != "" {
		if task.info != nil {
			time.Sleep(min(rewriteTime, rewriteTime-time.Since(task.info.ModTime())))
		}
		task = l.readOnce(id)
	}
	l.known[id] = task
	return task
}

func (l *List) readOnce(id string) *Task {
	task := &Task{ID: id, Kind: General}
	err := task.readFile(l.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = l.parse(task)
	}
	if err != nil {
		task.Fault = err.Error()
	}
	return task
}

func (t *Task) readFile(path string) (err error) {
	t.info, err = os.Lstat(path)
	if err != nil {
		return err
	}
	if !t.info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	t.data, err = io.ReadAll(io.LimitReader(file, tree.MaxBytes+1))
	return err
}

func (l *List) parse(task *Task) error {
	document, err := l.reader.LoadBytes(l.path(task.ID), task.data)
	if err != nil {
		return err
	}
	model := document.Handoff
	if model != nil {
		task.fill(model, document.File.Data().Get("metadata"))
	}
	if model != nil && model.Task.ByteOrderMark {
		return errors.New("it starts with a byte order mark; save it as UTF-8 without one")
	}
	isMisfit := func(field handoff.Field) bool { return !field.Fits }
	if model != nil && document.File.Fault == nil && !slices.ContainsFunc(model.Fields, isMisfit) {
		return nil
	}
	if err := l.lint(task.ID, task.data); err != nil {
		return err
	}
	return errors.New("it does not have the keys and types of a task")
}

// lint returns the first error that the rules find in a task's content.
func (l *List) lint(id string, data []byte) error {
	result, err := l.linter.CheckBytes(l.path(id), data)
	if err != nil {
		return err
	}
	for finding := range result.Findings() {
		if finding.Severity == engine.Error {
			return fmt.Errorf("%s (%s, line %d)", finding.Message, finding.Code, finding.Start.Line)
		}
	}
	return nil
}
