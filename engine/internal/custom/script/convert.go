package script

import (
	"time"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// text gives None for an empty text, as scripts get None for whatever is not stated.
func text[Text ~string](stated Text) starlark.Value {
	if stated == "" {
		return starlark.None
	}
	return starlark.String(stated)
}

func texts(list []string) starlark.Value { return listOf(list, text) }

func seconds(moment time.Time) starlark.Value {
	if moment.IsZero() {
		return starlark.None
	}
	return starlark.MakeInt64(moment.Unix())
}

func checked(box tree.Box) starlark.Value {
	if box == tree.NoBox {
		return starlark.None
	}
	return starlark.Bool(box == tree.Checked)
}

// group returns an object that has no text or place of its own.
func (c *call) group(kind string, members attributes) starlark.Value {
	return newObject(kind, c, handoff.Value{}, members)
}

// placedAs returns an object with the text and node of a value, besides its own attributes.
func (c *call) placedAs(kind string, value handoff.Value, members attributes) starlark.Value {
	members["text"] = constant(starlark.String(value.Text))
	members["node"] = constant(c.node(value.Node))
	return newObject(kind, c, value, members)
}

// entry keeps a value without text, so that a list never holds None.
func (c *call) entry(value handoff.Value) starlark.Value {
	return c.placedAs("value", value, attributes{})
}

// stated is the attribute for a single value, which is None where the document does not give it.
func (c *call) stated(value handoff.Value) attribute {
	if !value.Stated() {
		return constant(starlark.None)
	}
	return lazy(func() starlark.Value { return c.entry(value) })
}

// each is the attribute for a list.
func each[T any](elements []T, convert func(T) starlark.Value) attribute {
	return lazy(func() starlark.Value { return listOf(elements, convert) })
}

// optional is the attribute for a part that may be absent.
func optional[T any](part *T, convert func(*T) starlark.Value) attribute {
	if part == nil {
		return constant(starlark.None)
	}
	return lazy(func() starlark.Value { return convert(part) })
}
