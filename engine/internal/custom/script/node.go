package script

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// node is a [tree.Node] in a script. Two are equal when they are the same node.
type node struct {
	of   *tree.Node
	call *call
}

func (c *call) node(of *tree.Node) starlark.Value {
	if of == nil {
		return starlark.None
	}
	return node{of, c}
}

func (n node) place() (*call, handoff.Value) {
	return n.call, handoff.Value{Text: n.of.Text, Node: n.of}
}
func (n node) Type() string          { return "node" }
func (n node) String() string        { return fmt.Sprintf("<%s at %s>", n.of.Kind, n.of.Location()) }
func (n node) Freeze()               {}
func (n node) Truth() starlark.Bool  { return true }
func (n node) Hash() (uint32, error) { return uint32(n.of.Range.Start), nil }

func (n node) AttrNames() []string {
	return []string{
		"checked", "children", "column", "get", "key", "kind", "level", "line", "location", "parent", "raw", "statement", "text", "walk",
	}
}

func (n node) Attr(name string) (starlark.Value, error) {
	switch name {
	case "kind":
		return starlark.String(n.of.Kind.String()), nil
	case "key":
		return starlark.String(n.of.Key), nil
	case "text":
		return starlark.String(n.of.Text), nil
	case "statement":
		return starlark.String(n.of.Statement()), nil
	case "raw":
		return starlark.String(n.of.Raw()), nil
	case "location":
		return starlark.String(n.of.Location()), nil
	case "line":
		return starlark.MakeInt(n.call.File.Position(n.of.Range.Start).Line), nil
	case "column":
		return starlark.MakeInt(n.call.File.Position(n.of.Range.Start).Column), nil
	case "level":
		return starlark.MakeInt(int(n.of.Level)), nil
	case "checked":
		return checked(n.of.Box), nil
	case "parent":
		return n.call.node(n.of.Parent), nil
	case "children":
		return n.children(), nil
	case "get":
		return starlark.NewBuiltin(name, n.get), nil
	case "walk":
		return starlark.NewBuiltin(name, n.walk), nil
	}
	return nil, nil
}

// children keeps each list, or indexing it in a loop would be quadratic.
func (n node) children() starlark.Value {
	c := n.call
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.children == nil {
		c.children = map[*tree.Node]starlark.Value{}
	}
	if c.children[n.of] == nil {
		c.children[n.of] = c.keep(listOf(n.of.Children, c.node))
	}
	return c.children[n.of]
}

func (n node) get(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var key string
	if err := starlark.UnpackArgs(builtin.Name(), args, named, "key", &key); err != nil {
		return nil, err
	}
	return n.call.node(n.of.Get(key)), nil
}

func (n node) walk(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var kind string
	if err := starlark.UnpackArgs(builtin.Name(), args, named, "kind?", &kind); err != nil {
		return nil, err
	}
	var kinds []string
	for known := tree.Null; known <= tree.Comment; known++ {
		kinds = append(kinds, known.String())
	}
	if kind != "" && !slices.Contains(kinds, kind) {
		return nil, fmt.Errorf("walk: no node is of the kind %q; write %s", kind, prose.List(kinds, "or"))
	}
	var found []starlark.Value
	for below := range n.of.All() {
		if kind == "" || below.Kind.String() == kind {
			found = append(found, n.call.node(below))
		}
	}
	return starlark.NewList(found), nil
}
