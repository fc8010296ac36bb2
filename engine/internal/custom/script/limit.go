package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
)

// The limits of one script on one document.
const (
	maxSteps = 25_000_000
	maxTime  = 3 * time.Second
	// maxDepth is far past any walk of a tree. The interpreter's own limit takes seconds to reach.
	maxDepth = 2000
)

const (
	// stride is the number of steps between two looks at a script's steps and depth.
	stride = 10_000
	// timeToStop is how long a script that is out of time gets to say where it was.
	timeToStop = maxTime / 10
)

// limitError says where a script was stopped. It does not say by which limit, since that depends on the machine.
type limitError struct{ at syntax.Position }

func (e *limitError) Error() string {
	return fmt.Sprintf("%s: the script passed its limit of %d million steps or %d seconds; "+
		"look for a loop or a recursion that does not end", e.at, maxSteps/1_000_000, maxTime/time.Second)
}

// supervise runs Starlark code within the limits. Its errors start with a position; start stands in where there is no better.
func supervise[T any](ctx context.Context, m *module, start syntax.Position, work func(*starlark.Thread) (T, error)) (T, error) {
	var none T
	steps := &stepLimit{}
	thread := &starlark.Thread{Print: printQuoted, OnMaxSteps: steps.check}
	thread.SetMaxExecutionSteps(stride)
	clock := time.NewTimer(maxTime)
	defer clock.Stop()
	thread.SetLocal(clockKey, clock)

	done := launch(thread, start, work)
	select {
	case ended := <-done:
		if steps.passed {
			return ended.result, m.asLimitError(ended.err)
		}
		return ended.result, locate(ended.err)
	case <-ctx.Done():
		thread.Cancel("the check was cancelled")
		return none, ctx.Err()
	case <-clock.C:
		thread.Cancel("too slow")
	}

	select {
	case ended := <-done:
		return ended.result, m.asLimitError(ended.err)
	case <-time.After(timeToStop):
		// Nothing interrupts a built-in function, so the goroutine is left to stop when that returns.
		return none, &limitError{start}
	}
}

// stepLimit stops a thread that takes too many steps, or calls too deep.
type stepLimit struct{ passed bool }

func (l *stepLimit) check(thread *starlark.Thread) {
	if thread.Steps >= maxSteps || thread.CallStackDepth() > maxDepth {
		l.passed = true
		thread.Cancel("too many steps")
	}
	thread.SetMaxExecutionSteps(thread.Steps + stride)
}

type outcome[T any] struct {
	result T
	err    error
}

// launch does the work in a goroutine, which ends even if no one waits for it. A panic becomes an error at start.
func launch[T any](thread *starlark.Thread, start syntax.Position, work func(*starlark.Thread) (T, error)) <-chan outcome[T] {
	done := make(chan outcome[T], 1)
	go func() {
		var ended outcome[T]
		defer func() {
			if cause := recover(); cause != nil {
				ended.err = fmt.Errorf("%s: %v", start, cause)
			}
			done <- ended
		}()
		ended.result, ended.err = work(thread)
	}()
	return done
}

// asLimitError blames the loop that a stopped script was in. A script that ended just in time keeps its own result.
func (m *module) asLimitError(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok || len(failure.CallStack) == 0 {
		return err
	}
	return &limitError{m.loopAround(failure.CallStack[0].Pos)}
}

const clockKey = "clock"

// stopClock suspends the time limit of a supervised thread. It starts afresh on restart.
func stopClock(thread *starlark.Thread) (restart func()) {
	clock := thread.Local(clockKey).(*time.Timer)
	clock.Stop()
	return func() { clock.Reset(maxTime) }
}

// locate puts the innermost position in a script before a failure.
func locate(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	if errors.Is(err, repo.ErrUnanswered) { // no fault of the script's
		return failure.Unwrap()
	}
	if inner, ok := errors.AsType[*starlark.EvalError](failure.Unwrap()); ok { // in a helper that was being loaded
		return locate(inner)
	}
	message := prose.Shorten(secret.Redact(failure.Msg), 500)
	for i := range failure.CallStack {
		if at := failure.CallStack.At(i).Pos; at.Line > 0 {
			return fmt.Errorf("%s: %s", at, message)
		}
	}
	return errors.New(message)
}

// loopAround returns the start of the outermost loop around a position, which is the same wherever in it a script was stopped.
func (m *module) loopAround(at syntax.Position) syntax.Position {
	found := false
	syntax.Walk(m.syntax, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.ForStmt, *syntax.WhileStmt, *syntax.Comprehension:
			start, end := node.Span()
			if !found && start.Line <= at.Line && at.Line <= end.Line {
				at, found = start, true
			}
		}
		return !found
	})
	return at
}

// printQuoted is print, for debugging. Quoting keeps a document's text from acting on a terminal or a CI runner.
func printQuoted(thread *starlark.Thread, message string) {
	quoted := strconv.Quote(secret.Redact(thread.CallFrame(1).Pos.String() + ": " + message))
	fmt.Fprintln(os.Stderr, "print:", strings.NewReplacer(`\"`, `"`, "##[", `##\[`).Replace(quoted[1:len(quoted)-1]))
}

// patience is how long one run waits for one script that keeps passing its limits. The zero value is ready.
type patience struct {
	mutex  sync.Mutex
	wasted time.Duration
	last   error
}

// exhausted returns the failure that stands for all documents still to come, or nil.
func (p *patience) exhausted() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.wasted < maxTime {
		return nil
	}
	return p.last
}

func (p *patience) note(err error, took time.Duration) {
	if _, stopped := errors.AsType[*limitError](err); stopped {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.wasted, p.last = p.wasted+took, err
	}
}
