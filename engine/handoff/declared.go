package handoff

import "github.com/handofflint/handofflint/engine/tree"

// Declared is what only a dialect from the configuration says: where the document departs from the declaration.
type Declared struct {
	// Schema holds the departures from its JSON Schema, and Template those from its template's headings.
	Schema, Template []Departure
}

// Departure is a place where a document is not as its dialect wants it.
type Departure struct {
	// Node is nil for the document as a whole.
	Node *tree.Node
	// Message says what is wrong, and what to write.
	Message string
}

// IsFreeform reports whether the values are read as people write them, with no
// built-in contract on their form. That holds for the dialects from the configuration too.
func (h *Handoff) IsFreeform() bool { return h.Dialect == DialectFreeform || h.Declared != nil }
