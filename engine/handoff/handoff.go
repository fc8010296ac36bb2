// Package handoff is the model that every dialect is read into. Each value
// keeps its node, so a rule written once reports the right place in all of them.
package handoff

import (
	"time"

	"github.com/handofflint/handofflint/engine/tree"
)

// Dialect is a convention for writing handoffs.
type Dialect string

// The dialects.
const (
	DialectV1       Dialect = "handoff-v1"
	DialectFreeform Dialect = "freeform"
	DialectRouted   Dialect = "routed"
	DialectPacket   Dialect = "packet"
	DialectRecord   Dialect = "record"
	DialectTask     Dialect = "task"
)

// Dialects lists every dialect.
func Dialects() []Dialect {
	return []Dialect{DialectV1, DialectFreeform, DialectRouted, DialectPacket, DialectRecord, DialectTask}
}

// Status is the state of the whole task. It is empty when the handoff states none.
type Status string

// The states.
const (
	Ready      Status = "ready"
	InProgress Status = "in_progress"
	Blocked    Status = "blocked"
	Complete   Status = "complete"
	Superseded Status = "superseded"
	Cancelled  Status = "cancelled"
)

// Value is a piece of text and where it stands. The zero Value is one that is not stated.
type Value struct {
	Text string
	Node *tree.Node
}

// Stated reports whether the document gives the value.
func (v Value) Stated() bool { return v.Text != "" }

// Handoff is what a document says. Rules share it, and must not change it.
type Handoff struct {
	Dialect   Dialect
	Title     Value
	Objective Value
	Owner     Value

	Status     Status
	StatusText Value
	// Finished is the statement that nothing is left to do. It is looser than Status:
	// a finished phase or "Remaining: none" counts, unless steps are left.
	Finished Value
	// DoubtfulStep is a text that may be the first step. It is stated only where NextSteps is empty.
	DoubtfulStep Value
	// Unsure says that the first of NextSteps, or DoubtfulStep, is only the best guess. It must not be presented as the one to start at.
	Unsure bool
	// Passages points at the places that hold the open work, where a model had to choose among them.
	Passages []Passage
	// StepList is the whole list that NextSteps come from, with its finished entries. It is empty for a field.
	// TickedList is a list of steps that are all ticked. Where no step is open, the two are the same.
	StepList, TickedList []ListedStep
	// AllDone is where prose calls the whole work done. It is set even if the rest speaks against that.
	AllDone Value

	NextSteps []Value
	Completed []Value
	Running   []Value // parts that are called in progress
	Blockers  []Blocker
	Criteria  []Criterion
	Evidence  []Reference
	Inputs    []Reference
	// Constraints holds what the receiver must keep to, and Decisions what is settled.
	Constraints, Decisions []Value
	// Cautions holds the gotchas, Attempts what was tried in vain, and HowToVerify the ways to check the work.
	Cautions, Attempts, HowToVerify []Value

	// NextStepsNode and BlockersNode are where the document speaks of these,
	// if only to say that there are none. They are nil when it does not.
	NextStepsNode *tree.Node
	BlockersNode  *tree.Node
	// Unfilled holds the values of known concepts that are slots, such as "Owner: TBD".
	Unfilled []Value

	Updated Time
	Branch  Value
	Commit  Value

	// Entries is empty unless the file is a log. It is in document order.
	Entries []Entry
	// Choices says how the values were picked that free prose leaves in doubt.
	// Each is worked out when it is asked for.
	Choices []func() Choice

	// Fields pairs each node with what the dialect's contract expects of it.
	Fields []Field

	// What only one dialect says. Each is nil in the others.
	Route    *Route
	Packet   *Packet
	Record   *Record
	Task     *Task
	Declared *Declared
}

// Closed reports whether the work is complete, superseded or cancelled.
func (h *Handoff) Closed() bool {
	return h.Status == Complete || h.Status == Superseded || h.Status == Cancelled
}

// Blocker is something that stops the work.
type Blocker struct {
	Value
	Owner Value
	// Tentative marks an entry that may stop nothing, such as one under "Blockers and risks".
	Tentative bool
}

// Criterion is a condition for the work to be done.
type Criterion struct {
	Value
	Element *tree.Node // the criterion as a whole
	// Met is Checked, Unchecked, or NoBox when the document does not say.
	Met     tree.Box
	MetNode *tree.Node
	// Cites holds the labels of its evidence. CitesNode is nil when the criterion has no readable list of them.
	Cites     []Value
	CitesNode *tree.Node
}

// Unmet reports whether the criterion is stated not to be met.
func (c Criterion) Unmet() bool { return c.Met == tree.Unchecked }

// Reference is an input or a piece of evidence. In prose it has only its text.
type Reference struct {
	Value // the label
	Path  Value
	URL   Value
}

// Time is a stated time. One without a zone or a time of day spans all that it could mean.
type Time struct {
	Value
	Valid            bool
	Earliest, Latest time.Time
}

// Packet is what only the packet dialect says.
type Packet struct {
	Assumptions, Risks []Value
	// Token is the resume token's place; its text is starred out.
	Token *tree.Node
	// TokenHash is the token's SHA-256 in hex, or empty when there is no token.
	TokenHash string
	// TokenFault says why the token is not acceptable, or is empty.
	TokenFault string
}

// Record is what only the record dialect says.
type Record struct {
	Topic                                   Value
	Created, Resumed, Completed, Superseded Time
	SupersededBy                            Value
	// Successor is the file name that SupersededBy means.
	Successor string
	// Work identifies the work: its references, its objective, and the issues and pull requests that the objective names.
	Work []string
	// References holds the entries of Work that the frontmatter declares, as against those that the text mentions.
	References []string
	// Mentions holds the issues and pull requests that any of its text names, spelt as entries of Work are.
	Mentions []string
}

// Task is what only the task dialect says.
type Task struct {
	ID, Subject, Description Value
	Blocks, BlockedBy        []Value
	// ByteOrderMark is set when the file starts with one, which Claude Code cannot read.
	ByteOrderMark bool
	// Internal is metadata._internal when it makes Claude Code leave the task out of its list, and otherwise nil.
	Internal *tree.Node
}
