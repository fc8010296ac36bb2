package hook

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// When each part of an answer must be done, counted from the event. The last leaves
// a busy machine room to answer within ten seconds.
const (
	notedBy      = 3 * time.Second
	verifiedBy   = 4 * time.Second
	checkedBy    = 7 * time.Second
	attributedBy = 8 * time.Second
)

// grace is how long late work is given to end its git processes.
const grace = 300 * time.Millisecond

var errLate = errors.New("it ran out of time")

// deadlines returns a context that ends so long after the event. Tests have one that needs no clock.
type deadlines func(after time.Duration) (context.Context, context.CancelFunc)

func deadlinesFromNow(parent context.Context) deadlines {
	began := time.Now()
	return func(after time.Duration) (context.Context, context.CancelFunc) {
		return context.WithDeadline(parent, began.Add(after))
	}
}

// within returns the result of some work, or errLate. Work that ignores its context, as a rule in Go may, is left behind.
func within[T any](h Hook, limit time.Duration, work func(context.Context) (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	ctx, cancel := h.deadlines(limit)
	defer cancel()
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- outcome{err: fmt.Errorf("it crashed: %v", cause)}
			}
		}()
		value, err := work(ctx)
		done <- outcome{value, err}
	}()
	result := outcome{err: errLate}
	select {
	case result = <-done:
	case <-ctx.Done():
		select {
		case result = <-done:
		case <-time.After(grace):
		}
	}
	if result.err != nil && ctx.Err() != nil {
		// What was cut short fails in its own words, which would hide the cause.
		result.err = errLate
		if err := h.Context.Err(); err != nil {
			result.err = err
		}
	}
	return result.value, result.err
}
