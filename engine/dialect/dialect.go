// Package dialect describes the conventions that handoffs follow: how each is recognised, and how it is read into the model.
//
// A team adds a dialect of its own by passing it to the engine, in engine.Options.Dialects.
package dialect

import (
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/tree"
)

// Dialect is one convention. Its functions are called for many documents at once, and must change no shared state.
type Dialect struct {
	// Name is lower-case letters, digits, hyphens and underscores.
	Name handoff.Dialect
	// Recognize reports whether a file follows the convention. The last dialect of a list is asked
	// first, so one that a team adds comes before the built-in ones. The file's root may be nil.
	Recognize func(Source) bool
	// Map reads a file, whose root is not nil, into the model.
	Map func(Source) *handoff.Handoff
	// Shape, if set, is what the file's keyed data must look like. The rules on schemas then check it.
	Shape *handoff.Shape
	// Tolerant has the rest of a YAML file read after a fault, and forgives a colon in a value of the frontmatter.
	// A contract is not checked against such a guess.
	Tolerant bool
	// SecretKey, if set, is a top-level key whose value is starred out. That is done in
	// every file, since a damaged one may not be recognised.
	SecretKey string

	// Named, if set, reports a file name that a search should open, such as 7.json.
	// The file is then checked only if it is recognised. Those in one folder are each other's peers.
	Named func(name string) bool
	// Damaged, if set, reports that such a file, although not recognised, may be a broken one of this dialect.
	// Like one that does not parse, it is then checked if sound ones lie beside it.
	Damaged func(*tree.File) bool

	// MaxAge, if set, is the age at which a receiver calls a handoff stale where no setting names another.
	MaxAge time.Duration
}

// Source is a parsed file and what lies around it.
type Source struct {
	File *tree.File
	// Name is the file's base name.
	Name string
	// Secret is the value under the dialect's SecretKey, as it was before it was starred out.
	Secret string
	// Protocol holds the project's roles. It is nil for the built-in tables.
	Protocol *handoff.Protocol

	// Beside returns the text of another file in the same folder, or nothing.
	Beside func(name string) string
	// Freeform reads the file as prose, with the project's vocabulary. Each call gives a new model, for the caller to change.
	Freeform func() *handoff.Handoff
	// Labelled is like Freeform, but takes only what headings, keys and labels introduce.
	Labelled func() *handoff.Handoff
}

// Builtin returns the built-in dialects. The slice is the caller's; the dialects are shared, and must not be changed.
func Builtin() []*Dialect {
	return []*Dialect{&v1, &freeform, &routed, &packet, &record, &task}
}

// Read maps a file onto the model, and pairs its data with the dialect's shape.
func (d *Dialect) Read(source Source) *handoff.Handoff {
	model := d.Map(source)
	model.Dialect = d.Name
	if d.Shape != nil {
		model.Fields = contract{parseTime: stamp.Zoned}.bind(d.Shape, source.data())
	}
	return model
}
