package handoff

// CurrencyState says whether the work has moved on since a handoff was written.
type CurrencyState string

// The states of currency.
const (
	// Current means that the history shows too little sign of the work having moved on. It is no proof.
	Current CurrencyState = "current"
	// Overtaken means that following the handoff would redo or misdirect work.
	Overtaken CurrencyState = "overtaken"
	// UnknownCurrency means that there is not enough history to tell.
	UnknownCurrency CurrencyState = "unknown"
)

// Currency is what a repository's history says of a handoff.
// Its texts hold no secret and no suspected order, and never quote the handoff.
type Currency struct {
	State CurrencyState
	// Reasons holds the evidence that the handoff is overtaken, the strongest first, or why that is unknown.
	// Each is a clause in plain words. A current handoff has none.
	Reasons []string
	// CommitsSince counts the commits since the handoff's steps were written, and Recent holds the newest five, newest first.
	CommitsSince int
	Recent       []Change
	// DoneIn has an entry for each of [Handoff.NextSteps]: the commit that seems to have done it, or the zero Change.
	DoneIn []Change
	// Successor is the newer handoff that has taken this one's place, as a path from the repository's root, or nothing.
	Successor string
	// Archived says that the handoff lies in an archive.
	Archived bool
}

// Change is a commit, by its full id and its subject.
type Change struct{ ID, Subject string }
