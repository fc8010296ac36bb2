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
	doc.checks++
	now, last := doc.snapshot, doc.outcome
	work := func(ctx context.Context) *outcome { return now.check(ctx, last) }
	start(s, &doc.checking, delay, work, func(result *outcome) { s.show(doc, result) })
}

func (s *server) show(doc *document, result *outcome) {
	doc.outcome = result
	s.publish()
}

// verify checks a document, and then compares it with its repository. Typing does not cancel it, as its findings can be carried over.
func (s *server) verify(doc *document, delay time.Duration) {
	now, last, checks := doc.snapshot, doc.outcome, doc.checks
	now.verified = nil
	isUnchanged := func() bool { return doc.checks == checks }

	afterVerifying := func(result *outcome) {
		doc.verified = result.verified
		if !isUnchanged() {
			s.check(doc, 0)
			return
		}
		doc.checking.stop()
		s.show(doc, result)
	}
	afterChecking := func(plain *outcome) {
		// A file that was just opened shows its plain findings if git is slow.
		if isUnchanged() && doc.outcome == nil {
			ready := func(context.Context) *outcome { return plain }
			start(s, &doc.checking, patience, ready, func(result *outcome) { s.show(doc, result) })
		}
		start(s, &doc.verifying, 0, plain.verify, afterVerifying)
	}
	start(s, &doc.verifying, delay, func(ctx context.Context) *outcome { return now.check(ctx, last) }, afterChecking)
}
