package handoff

import "github.com/handofflint/handofflint/engine/tree"

// Type is what a dialect's contract expects of a value.
type Type uint8

// The types.
const (
	AnyType       Type = iota
	ObjectType         // keys as declared; others are allowed unless the shape is Closed
	ElementType        // an object with exactly the declared keys, or it is not looked into
	ReferenceType      // like ElementType, with exactly one of its optional keys
	ArrayType
	StringType
	TextType // a string that says something
	LineType // text without line breaks or invisible characters
	BoolType
	CountType  // an integer of 0 or more
	NumberType // one of the literals in OneOf
	IDType     // decimal digits in a string
	PathType   // a portable relative path
	URLType
	TimeType
)

// Shape declares a value of a dialect, so that rules can check it without knowing the dialect.
type Shape struct {
	Type Type
	// OneOf lists the allowed values of a string or number, if they are limited.
	OneOf      []string
	IgnoreCase bool
	Keys       []Key
	Closed     bool
	Element    *Shape
	NonEmpty   bool
	// Labels marks an array of distinct strings, which is judged as a whole.
	Labels bool
	// Form describes a time's spelling, for messages.
	Form string
}

// Key is a member of an object's shape.
type Key struct {
	Name     string
	Shape    *Shape
	Optional bool
	// Needs names another key that must be there when this one is.
	Needs string
}

// Field is a node and what is expected of it. The node of a missing required key is [tree.Absent].
type Field struct {
	Shape *Shape
	Node  *tree.Node
	// Fits reports whether the node has the shape's type, keys and an allowed value.
	// What is inside an array or object is judged by fields of its own.
	Fits bool
}

// KeyNames returns the names of the shape's keys.
func (s *Shape) KeyNames() []string {
	names := make([]string, len(s.Keys))
	for i, key := range s.Keys {
		names[i] = key.Name
	}
	return names
}
