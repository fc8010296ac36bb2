package lsp

import (
	"context"
	"time"
)

// job is work in the background, of which only the newest counts.
type job struct{ cancel context.CancelFunc }

func (j *job) stop() {
	if j.cancel != nil {
		j.cancel()
	}
}

// start cancels a job's last run and begins another. Keep gets the result, under the server's lock, unless it is stale by then.
func start[Result any](s *server, j *job, delay time.Duration, work func(context.Context) Result, keep func(Result)) {
	j.stop()
	ctx, cancel := context.WithCancel(s.session)
	j.cancel = cancel
	s.work.Go(func() {
		defer cancel()
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		result := work(ctx)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if ctx.Err() == nil {
			keep(result)
		}
	})
}

// check runs the plain check on a document, and publishes the outcome.
func (s *server) check(doc *document, delay time.Duration) {
	now, last := doc.snapshot, doc.outcome
	work := func(ctx context.Context) *outcome { return now.check(ctx, last) }
	start(s, &doc.checking, delay, work, func(result *outcome) {
		doc.outcome = result
		s.publish()
	})
}

// verify compares a document with its repository, and then checks it. Typing does not cancel it, as its findings can be carried over.
func (s *server) verify(doc *document, delay time.Duration) {
	now := doc.snapshot
	start(s, &doc.verifying, delay, now.verify, func(result *verification) {
		doc.verified = result
		s.check(doc, 0)
	})
}
