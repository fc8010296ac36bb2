package config

import (
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Reader takes typed values from a layer's nodes, and keeps the first fault. A nil or null node is a value left out.
type Reader struct {
	Layer *Layer
	Err   error
}

// Fail records a fault, unless there is one already.
func (r *Reader) Fail(at tree.Range, format string, args ...any) {
	if r.Err == nil {
		r.Err = r.Layer.Errorf(at, format, args...)
	}
}

func unset(node *tree.Node) bool { return node == nil || node.Kind == tree.Null }

// Members returns the members of a mapping. If keys are given, it may have no others.
func (r *Reader) Members(node *tree.Node, keys ...string) []*tree.Node {
	if unset(node) {
		return nil
	}
	if node.Kind != tree.Object {
		r.Fail(node.Range, "expected a mapping of keys here")
		return nil
	}
	for _, member := range node.Children {
		if len(keys) > 0 && !slices.Contains(keys, member.Key) {
			r.Fail(member.KeyRange, "unknown key %q%s", member.Key, hint(member.Key, keys))
		}
	}
	return node.Children
}

func hint(word string, known []string) string {
	if suggestion := prose.Suggest(word, known); suggestion != "" {
		return suggestion
	}
	return "; write " + prose.List(known, "or")
}

// Text returns a scalar, or nil. If choices are given, it must be one of them.
func (r *Reader) Text(node *tree.Node, choices ...string) *tree.Node {
	switch {
	case unset(node):
		return nil
	case !node.IsText():
		r.Fail(node.Range, "expected a single value here")
		return nil
	case len(choices) > 0 && !slices.Contains(choices, node.Text):
		r.Fail(node.Range, "unknown value %q%s", node.Text, hint(node.Text, choices))
	}
	return node
}

// List returns the elements of a list; anything else is a list of one.
func (r *Reader) List(node *tree.Node) []*tree.Node {
	switch {
	case unset(node):
		return nil
	case node.Kind == tree.Array:
		return node.Children
	}
	return []*tree.Node{node}
}

// Texts returns the scalars of a list.
func (r *Reader) Texts(node *tree.Node, choices ...string) []*tree.Node {
	var texts []*tree.Node
	for _, element := range r.List(node) {
		if text := r.Text(element, choices...); text != nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// Globs returns the globs of a list.
func (r *Reader) Globs(node *tree.Node) []*tree.Node {
	globs := r.Texts(node)
	for _, glob := range globs {
		if err := ValidateGlobs(glob.Text); err != nil {
			r.Fail(glob.Range, "%v", err)
		}
	}
	return globs
}

// ValidateGlobs refuses a glob that could match nothing.
func ValidateGlobs(globs ...string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob; close its brackets and braces", glob)
		}
	}
	return nil
}
