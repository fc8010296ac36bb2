package handoff

import (
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

// The built-in roles of the routed dialect.
const (
	Planner   = "planner"
	TPM       = "tpm"
	Backend   = "backend"
	Frontend  = "frontend"
	Auditor   = "auditor"
	Validator = "validator"
	Finalizer = "finalizer"
	User      = "user"
)

// Its statuses and close types.
const (
	ReadyForReview        = "ready_for_review"
	VerifiedPass          = "verified_pass"
	VerifiedFail          = "verified_fail"
	MissingContext        = "blocked_missing_context"
	ImplementationFailure = "blocked_implementation_failure"
	EscalateToUser        = "escalate_to_user"

	CloseStory = "story"
	CloseEpic  = "epic"
)

// Role is what one role may do.
type Role struct {
	Name string
	// Like is the built-in role whose part it plays: its own name for a built-in one. It may be empty.
	Like        string
	Implementer bool
	RoutesTo    []string
	Statuses    []string
	Closes      []string
	// Receives lists the statuses that may be sent to it.
	Receives []string
}

// Protocol is the routed dialect's transition tables.
type Protocol struct {
	Roles []Role
	// Providers maps a provider's name, in lower case, to the role that it plays.
	Providers map[string]string
}

// Move is one step of the protocol. Status and Close may be empty.
type Move struct {
	Producer, Next, Status, Close string
	// ByDispatcher says that the dispatcher, not a role, wrote the file.
	ByDispatcher bool
}

// Statuses lists the routed dialect's statuses.
func Statuses() []string {
	return []string{ReadyForReview, VerifiedPass, VerifiedFail, MissingContext, ImplementationFailure, EscalateToUser}
}

// DefaultProtocol returns a fresh copy of the built-in tables.
func DefaultProtocol() *Protocol {
	type list = []string
	stuck := func(more ...string) list { return append(more, MissingContext, ImplementationFailure, EscalateToUser) }
	anyButFinalizer := func() list { return list{Planner, TPM, Backend, Frontend, Auditor, Validator, User} }
	story, both := list{CloseStory}, list{CloseStory, CloseEpic}
	return &Protocol{Roles: []Role{
		{Planner, Planner, false, anyButFinalizer(), stuck(ReadyForReview), both, list{VerifiedPass, VerifiedFail, ImplementationFailure}},
		{TPM, TPM, false, list{Planner, Backend, Frontend, Auditor, User}, stuck(), story, list{VerifiedPass}},
		{Backend, Backend, true, list{Planner, Auditor, User}, stuck(ReadyForReview), story, list{VerifiedFail}},
		{Frontend, Frontend, true, list{Planner, Auditor, User}, stuck(ReadyForReview), story, list{VerifiedFail}},
		{Auditor, Auditor, false, append(anyButFinalizer(), Finalizer), stuck(VerifiedPass, VerifiedFail), both, list{ReadyForReview}},
		{Validator, Validator, false, anyButFinalizer(), stuck(), story, nil},
		{Finalizer, Finalizer, false, list{Planner, TPM, User}, list{VerifiedPass, MissingContext, EscalateToUser}, nil, nil},
		{User, User, false, anyButFinalizer(), stuck(ReadyForReview), both, list{MissingContext, EscalateToUser}},
	}}
}

// Role returns the role of that name, or the zero Role.
func (p *Protocol) Role(name string) Role {
	if i := slices.IndexFunc(p.Roles, func(role Role) bool { return role.Name == name }); i >= 0 {
		return p.Roles[i]
	}
	return Role{}
}

// Names lists the roles.
func (p *Protocol) Names() []string {
	names := make([]string, len(p.Roles))
	for i, role := range p.Roles {
		names[i] = role.Name
	}
	return names
}

// Refusal says why a move is illegal.
type Refusal struct {
	Key    string // the frontmatter key to change
	Reason string
}

// Refuse returns the first reason why a move is illegal, or nil for a legal one.
func (p *Protocol) Refuse(move Move) *Refusal {
	producer, next := p.Role(move.Producer), p.Role(move.Next)
	statuses := producer.Statuses
	if move.ByDispatcher && producer.Like == Validator {
		statuses = append([]string{VerifiedPass, VerifiedFail}, statuses...)
	}
	closesEpic := move.Close == CloseEpic
	switch {
	case move.Status != "" && !slices.Contains(statuses, move.Status):
		return &Refusal{
			"status", move.Producer + " may not set the status " + move.Status + ", only " + prose.List(append(slices.Clip(statuses), "none"), "or"),
		}
	case move.Close != "" && !slices.Contains(producer.Closes, move.Close):
		return &Refusal{"close_type", move.Producer + " may not set close_type: " + move.Close}
	case move.Next == move.Producer:
		return &Refusal{"next_agent", move.Producer + " may not route to itself"}
	case !slices.Contains(producer.RoutesTo, move.Next):
		return &Refusal{"next_agent", move.Producer + " may not route to " + move.Next}
	case next.Like == Finalizer && !closesEpic:
		return &Refusal{"next_agent", move.Next + " takes only an epic close"}
	case closesEpic && next.Like != Auditor && next.Like != Finalizer:
		return &Refusal{"next_agent", "an epic close may not go to " + move.Next}
	case closesEpic && move.Status == VerifiedPass:
		if next.Like != Finalizer {
			return &Refusal{"next_agent", move.Status + " with an epic close may not go to " + move.Next}
		}
	case move.Status != "" && !slices.Contains(next.Receives, move.Status):
		return &Refusal{"next_agent", move.Status + " may not go to " + move.Next}
	}
	return nil
}

// Routes lists the roles that the move could legally go to, whatever its Next is.
func (p *Protocol) Routes(move Move) []string {
	var legal []string
	for _, role := range p.Roles {
		move.Next = role.Name
		if p.Refuse(move) == nil {
			legal = append(legal, role.Name)
		}
	}
	return legal
}

// Knows reports whether the move's roles, status and close type are all words of the protocol.
func (p *Protocol) Knows(move Move) bool {
	knowsRoles := p.Role(move.Producer).Name != "" && p.Role(move.Next).Name != ""
	knowsStatus := move.Status == "" || slices.Contains(Statuses(), move.Status)
	knowsClose := move.Close == "" || move.Close == CloseStory || move.Close == CloseEpic
	return knowsRoles && knowsStatus && knowsClose
}
