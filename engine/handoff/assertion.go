package handoff

// AssertionKind says what an [Assertion] is about.
type AssertionKind string

// The kinds of assertion.
const (
	// SymbolAssertion says that the file at Path has the function or type in Text.
	SymbolAssertion AssertionKind = "symbol"
	// CommandAssertion offers the shell commands in Text, one to a line, as ones that work.
	CommandAssertion AssertionKind = "command"
	// AbsenceAssertion says that there is no file at Path.
	AbsenceAssertion AssertionKind = "absence"
	// CleanAssertion says that everything is committed.
	CleanAssertion AssertionKind = "clean"
	// PushedCommitAssertion says that the commit whose id is in Text has been pushed.
	PushedCommitAssertion AssertionKind = "pushed_commit"
	// PushedBranchAssertion says that all the work on a branch has been pushed.
	PushedBranchAssertion AssertionKind = "pushed_branch"
)

// Assertion is something that a handoff plainly says of its repository, beyond citing a part of it.
type Assertion struct {
	Value
	Kind AssertionKind
	// Path is the text of the citation that it speaks of, if there is one.
	Path string
	// FirstLine and LastLine are where in that file a symbol is said to be, or 0.
	FirstLine, LastLine int
	// Branch is the branch that is said to be pushed, as written. It is empty for the one that is checked out.
	Branch string
}
