// Package tag holds the tags by which commands and reports choose rules. A team's own rule may carry them too.
package tag

// What a rule is about. Every built-in rule has at least one of these, or [Unchecked].
const (
	// Schema is the form of a file: its syntax, its keys and their types.
	Schema = "schema"
	// Content is what a handoff says, where no other tag fits.
	Content = "content"
	// Objective is what the work is for.
	Objective = "objective"
	// NextStep is what to do first.
	NextStep = "next-step"
	// Status is whether the work is open, blocked or finished.
	Status = "status"
	// Freshness is a handoff's time and age.
	Freshness = "freshness"
	// Token is a packet's resume token.
	Token = "token"
	// Safety is what a handoff must not carry.
	Safety = "safety"
	// Repository is whether a handoff agrees with its repository.
	Repository = "repository"
	// Commit is whether the commits that a handoff needs are named, and exist.
	Commit = "commit"
	// Routing is who gets the work next.
	Routing = "routing"
	// Tracker is whether a handoff agrees with its issue.
	Tracker = "tracker"
)

// Kinds of fault that a receiver treats in a way of their own.
const (
	// Secret is an exposed credential.
	Secret = "secret"
	// Injection is text that may turn its reader against the user. None of such a handoff is repeated.
	Injection = "injection"
	// Hidden is text that a person cannot see.
	Hidden = "hidden"
	// Empty is a handoff that hands over nothing.
	Empty = "empty"
	// Expired is a handoff that may be well written, but is too old, claimed or closed.
	Expired = "expired"
	// Blocked is work that waits on something else.
	Blocked = "blocked"
	// Drift is a change to the repository since the handoff was written.
	Drift = "drift"
	// Advice is for the writer alone, and holds no receiver up.
	Advice = "advice"
)

// Hold marks a rule that says why the work cannot be picked up. No comment in the handoff silences it for a receiver.
const Hold = "hold"

// Unchecked marks the rule that says what could not be checked. Where git cannot
// answer another rule's question, the engine reports that under this rule's code.
const Unchecked = "unchecked"

// Peers marks a rule that compares a document with the others in its folder.
const Peers = "peers"

// Template marks a rule that also runs, as an error, in each declared dialect that has a template.
const Template = "template"

// Name marks a finding that is about a file's path, as opposed to its text.
const Name = "name"
