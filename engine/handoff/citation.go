package handoff

import "strings"

// CitationKind says what a handoff points to in its repository.
type CitationKind string

// The kinds of citation.
const (
	PathCitation   CitationKind = "path"
	CommitCitation CitationKind = "commit"
	BranchCitation CitationKind = "branch"
)

// Citation is a path, commit or branch that a handoff speaks of.
type Citation struct {
	Value
	Kind CitationKind
	// Line is the highest line cited in a path, as in "a.go:10-20", or 0.
	Line int
	// Declared marks a citation from a field meant for it, rather than from prose.
	Declared bool
	// Optional marks a path that need not exist: one to be created or said to be gone, an example, a bare name.
	Optional bool
	// Planned marks an optional path that may only be one still to be made, as in "add the rows to a.go".
	Planned bool
	// Loose marks plain text such as owner/name.lua, which is a path only if its first folder exists.
	Loose bool
	// Done marks a path in a statement of finished work.
	Done bool
}

// IsCommitID reports whether a text is 7 to 64 hex digits: a SHA-1 or SHA-256 id, or the start of one.
func IsCommitID(text string) bool {
	return len(text) >= 7 && len(text) <= 64 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}
