package handoff

import "github.com/handofflint/handofflint/engine/tree"

// Route is what only the routed dialect says. Roles are in lower case, and a provider's name is replaced by its role.
type Route struct {
	// Protocol holds the transition tables, with a team's own roles.
	Protocol *Protocol
	// Mangled says what to write where an opening block holds a route, but cannot be read as frontmatter.
	Mangled Value

	Producer, Next, Reason Value
	Status, Close          Value
	ScopeSHA, PriorSHA     Value
	Epic, Story            Value
	StoryTitle             Value
	// Remaining holds the stories still to do. RemainingNode is nil when the key is absent or null.
	Remaining     []Value
	RemainingNode *tree.Node
	TrackerIssue  Value
	TrackerURL    Value
	// TrackerMode reports that the handbook beside the file asks for tracker evidence.
	TrackerMode bool

	// The body's blocks; each is nil when absent.
	Evidence, WorkPacket, Dropped, Dispatcher *Block
	Refusals                                  []Value
	// EvidenceCommit is the first word of the evidence's commit bullet, without its markup.
	EvidenceCommit Value
}

// Move returns the step that the handoff takes.
func (r *Route) Move() Move {
	return Move{Producer: r.Producer.Text, Next: r.Next.Text, Status: r.Status.Text, Close: r.Close.Text}
}

// FromImplementer reports whether the handoff is an implementer's handback.
func (r *Route) FromImplementer() bool { return r.Protocol.Role(r.Producer.Text).Implementer }

// NeedsEvidence reports whether the status calls for a Verification Evidence block.
func (r *Route) NeedsEvidence() bool {
	producer := r.Protocol.Role(r.Producer.Text).Like
	switch r.Status.Text {
	case VerifiedPass:
		return producer != Finalizer
	case VerifiedFail:
		return producer != Validator // the dispatcher's bounce
	}
	return r.Status.Text == ReadyForReview
}

// NeedsWorkPacket reports whether the route calls for a Work Packet block.
func (r *Route) NeedsWorkPacket() bool {
	plans := func(role Role) bool { return role.Like == Planner || role.Like == TPM }
	producer, next := r.Protocol.Role(r.Producer.Text), r.Protocol.Role(r.Next.Text)
	nextWorks := next.Name != "" && next.Like != User && !plans(next)
	return next.Implementer || plans(producer) && nextWorks
}

// Block is a section of labelled bullets.
type Block struct {
	Node    *tree.Node
	Bullets []Bullet
}

// Bullet is an entry of a block.
type Bullet struct {
	// Label is the protocol's spelling of the label, if the bullet can mean only that one; else as written.
	Label string
	Value // its node is the whole bullet, and its text includes indented lines
}

// Get returns the value of the first bullet with that label. The block may be nil.
func (b *Block) Get(label string) Value {
	if b != nil {
		for _, bullet := range b.Bullets {
			if bullet.Label == label {
				return bullet.Value
			}
		}
	}
	return Value{}
}

// The labels of the Verification Evidence block.
const (
	CommandsRun        = "Commands run"
	OutputSummary      = "Output summary"
	CommitVerified     = "Commit SHA verified"
	FilesChanged       = "Files changed or reviewed"
	UnresolvedConcerns = "Unresolved concerns"
)

// EvidenceLabels lists the labels of the Verification Evidence block.
func EvidenceLabels() []string {
	return []string{CommandsRun, OutputSummary, CommitVerified, FilesChanged, UnresolvedConcerns}
}

// The labels of the Work Packet block.
const (
	PacketObjective     = "Objective"
	FilesInScope        = "Files in scope"
	FilesOutOfBounds    = "Files out of bounds"
	PacketContext       = "Context"
	VerificationCommand = "Verification command"
	ExpectedRoute       = "Expected next route"
)

// PendingCommit stands for a commit that the dispatcher has yet to make.
const PendingCommit = "pending-dispatcher-commit"
