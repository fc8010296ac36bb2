package script

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
)

// placed is a Starlark value that has a text and, mostly, a place in the document.
type placed interface {
	// place returns a nil call for a value that comes from no document.
	place() (*call, handoff.Value)
}

// attribute is computed when a script first asks, so that a script pays only for what it reads.
type attribute func() (starlark.Value, error)

type attributes map[string]attribute

func constant(value starlark.Value) attribute {
	return func() (starlark.Value, error) { return value, nil }
}

func lazy(compute func() starlark.Value) attribute {
	return func() (starlark.Value, error) { return compute(), nil }
}

// object is a read-only Starlark value with attributes.
type object struct {
	kind       string
	call       *call
	value      handoff.Value
	attributes attributes
	computed   map[string]starlark.Value
}

func newObject(kind string, c *call, value handoff.Value, attributes attributes) *object {
	return &object{kind: kind, call: c, value: value, attributes: attributes}
}

func (o *object) place() (*call, handoff.Value) { return o.call, o.value }
func (o *object) Type() string                  { return o.kind }
func (o *object) Freeze()                       {}
func (o *object) Truth() starlark.Bool          { return true }
func (o *object) AttrNames() []string           { return slices.Sorted(maps.Keys(o.attributes)) }

func (o *object) Hash() (uint32, error) {
	return 0, fmt.Errorf("a %s cannot be a key; use its .text", o.kind)
}

// String gives the text, so that a value can be formatted into a message.
func (o *object) String() string {
	if o.value.Stated() {
		return o.value.Text
	}
	return "<" + o.kind + ">"
}

func (o *object) Attr(name string) (starlark.Value, error) {
	compute := o.attributes[name]
	if compute == nil {
		return nil, nil // the interpreter words the error, and suggests the nearest name
	}
	if o.call == nil {
		return compute()
	}
	o.call.mutex.Lock()
	defer o.call.mutex.Unlock()
	if known, ok := o.computed[name]; ok {
		return known, nil
	}
	value, err := compute()
	if err != nil {
		return nil, err
	}
	if o.computed == nil {
		o.computed = map[string]starlark.Value{}
	}
	o.computed[name] = o.call.keep(value)
	return value, nil
}

func listOf[T any](elements []T, convert func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(elements))
	for i, element := range elements {
		values[i] = convert(element)
	}
	return starlark.NewList(values)
}
