package handoff

import "slices"

// CurrencyState says whether the work has moved on since a handoff was written.
type CurrencyState string

// The states of currency.
const (
	// Current means that the history shows too little sign of the work having moved on. It is no proof.
	Current CurrencyState = "current"
	// Overtaken means that following the handoff would redo or misdirect work.
	Overtaken CurrencyState = "overtaken"
	// UnknownCurrency means that the history does not tell.
	UnknownCurrency CurrencyState = "unknown"
)

// Currency is what a repository says of a handoff.
// Its texts hold no secret and no suspected order, and never quote the handoff.
type Currency struct {
	State CurrencyState
	// Reasons holds the evidence that the handoff is overtaken, or why that is unknown.
	// Each is a clause in plain words. A current handoff has none.
	Reasons []string
	// Doubt is set where the state is unknown, and the work may well have moved on.
	Doubt Doubt
	// Since is the full id of the commit at which the steps were written, or nothing.
	Since string
	// CommitsSince counts the commits after it, and Recent holds the newest five, newest first.
	CommitsSince int
	Recent       []Change
	// ToCheck holds up to three of them, the likeliest to have done the first step left.
	ToCheck []Change
	// Steps and DoneIn have an entry for each of [Handoff.NextSteps].
	// DoneIn has the commit that did it or seems to have, or the zero Change.
	Steps  []Progress
	DoneIn []Change
	// Explained holds the ids of the commits that the done steps account for.
	Explained map[string]bool
	// Successor is the newer handoff that has taken this one's place, as a path from the repository's root, or nothing.
	Successor string
	// Archived says that the handoff lies in an archive.
	Archived bool
	// NamesBranch says that the handoff states the branch that is checked out, and NamesAnotherBranch that it states only others.
	NamesBranch, NamesAnotherBranch bool
	// Uncommitted holds the paths of the work that is here, but in no commit.
	Uncommitted []string
}

// Doubt is why a handoff of unknown currency should not be taken at its word.
type Doubt int

// The doubts.
const (
	NoDoubt Doubt = iota
	// MayBeDone means that later commits are neither likely nor unlikely to have done the step.
	MayBeDone
	// Uncompared means that there is a history, but that it could not be read.
	Uncompared
)

// Change is a commit, by its full id and its subject.
type Change struct{ ID, Subject string }

// StepState says how far a step has come.
type StepState string

// The states of a step. Only proof makes one done.
const (
	Open      StepState = "open"
	LooksDone StepState = "looks_done"
	Done      StepState = "done"
)

// Progress is what is known of one step.
type Progress struct {
	State StepState
	// Reason is a clause that names the step and the evidence. It is empty for an open step.
	Reason string
	// Proved says that the state is no guess.
	Proved bool
	// Unreadable says why the step's condition could not be tested, or is empty.
	Unreadable string
	// MetEarly says that its condition held already when the step was written.
	MetEarly bool
}

// FirstLeft returns the index of the first step that is not proved done, or -1.
func (c *Currency) FirstLeft() int {
	return slices.IndexFunc(c.Steps, func(step Progress) bool { return step.State != Done })
}

// IsReplaced reports a handoff that a newcomer would not open, as a newer one has its place or it lies in an archive.
func (c *Currency) IsReplaced() bool { return c.Successor != "" || c.Archived }
