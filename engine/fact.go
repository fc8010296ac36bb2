package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Fact is a result that rules share. It is computed for a document when a rule first asks, and only once.
//
//	var wordCount = &engine.Fact[int]{
//		Name:    "word count",
//		Compute: func(pass *engine.Pass) (int, error) { return len(strings.Fields(pass.File.Text)), nil },
//	}
type Fact[T any] struct {
	// Name is for messages.
	Name string
	// Compute may ask for other facts. It must not report, or read a rule's options, as any rule may be the first to ask.
	// A fact without it has the zero value, unless the caller gives another; see [Fact.Is].
	Compute func(*Pass) (T, error)
}

// Premise is a fact's value as the caller knows it, for [Options.Premises].
type Premise struct {
	fact   anyFact
	answer anyAnswer
}

// Is returns the premise that the fact has a value, for every document.
func (f *Fact[T]) Is(value T) Premise { return Premise{f, &answer[T]{value: value}} }

// WasGiven reports whether the run that made a report had a premise for the fact.
func (f *Fact[T]) WasGiven(report *Report) bool {
	return slices.ContainsFunc(report.premises, func(premise Premise) bool { return premise.fact == anyFact(f) })
}

// Of returns the fact for the document being checked. Rules must not change it.
// If it cannot be computed, each rule that asks fails as by [Pass.Fail], and gets the zero value.
func (f *Fact[T]) Of(pass *Pass) T {
	c := pass.check
	known, ok := c.facts[f].(*answer[T])
	if !ok {
		known = &answer[T]{pending: true}
		c.facts[f] = known
		known.value, known.err = f.compute(pass)
		known.pending = false
	}
	err := known.err
	if known.pending {
		err = fmt.Errorf("the fact %q depends on itself", f.Name)
	}
	if pass.Fail(err) {
		var zero T
		return zero
	}
	return known.value
}

// compute also takes in what went wrong in the facts that this one asked for, and a panic.
func (f *Fact[T]) compute(pass *Pass) (value T, err error) {
	if f.Compute == nil {
		return value, nil
	}
	c := pass.check
	asker, askersFailure := c.computing, c.failure
	c.computing, c.failure = f, nil
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the fact %q panicked: %v", f.Name, cause)
		}
		err = errors.Join(err, c.failure)
		c.computing, c.failure = asker, askersFailure
	}()
	return f.Compute(pass)
}

// anyFact and anyAnswer let one map hold facts of every type.
type (
	anyFact   interface{ isFact() }
	anyAnswer interface{ isAnswer() }
)

type answer[T any] struct {
	value T
	err   error
	// pending is set while it is being computed.
	pending bool
}

func (*Fact[T]) isFact()     {}
func (*answer[T]) isAnswer() {}
