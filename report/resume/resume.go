// Package resume gives what the commands resume and list print. The results encode as the same JSON.
package resume

import (
	"context"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/resume"
)

type (
	// Verdict answers "may I pick this up, and what do I do first?" for one handoff.
	Verdict = resume.Verdict
	// Tie is the error for a folder with several open handoffs.
	Tie = resume.Tie
)

// Pick gives a verdict on each file, and on the handoff to pick up in each folder. Without a path it takes the workspace.
// Where several are open it calls ask. If ask is nil or returns nil, the error is the [*Tie].
func Pick(ctx context.Context, rules []*engine.Rule, options engine.Options, ask func(*Tie) *Verdict, paths ...string) (*resume.Report, error) {
	return resume.Receiver{Rules: rules, Options: options}.Pick(ctx, engine.Request{Paths: paths}, ask)
}

// Assess returns a verdict on each handoff that the paths name or hold, closed ones included, sorted by name.
func Assess(ctx context.Context, rules []*engine.Rule, options engine.Options, paths ...string) ([]*Verdict, error) {
	return resume.Receiver{Rules: rules, Options: options}.Assess(ctx, engine.Request{Paths: paths})
}

// List returns the handoffs that the paths name or hold, the open ones first.
func List(ctx context.Context, rules []*engine.Rule, options engine.Options, paths ...string) ([]resume.Entry, error) {
	return resume.Receiver{Rules: rules, Options: options}.List(ctx, engine.Request{Paths: paths})
}
