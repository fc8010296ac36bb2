package schema

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// reference is a $ref or a $dynamicRef.
type reference struct {
	doc     *document
	keyword *tree.Node
}

// target is the subschema that a reference names, and the URL by which the library finds it.
type target struct {
	node *tree.Node
	url  string
}

func (l *loader) resolveAll() error {
	for i := 0; i < len(l.references); i++ { // each new file adds to them
		ref := l.references[i]
		if err := l.resolve(ref); err != nil {
			return ref.doc.errorAt(ref.keyword.Range, "cannot follow %q: %v", ref.keyword.Text, err)
		}
	}
	for _, ref := range l.references {
		if ref.keyword.Key == "$ref" && l.leadsTo(l.targets[ref.keyword].node, ref.keyword.Parent, map[*tree.Node]bool{}) {
			return ref.doc.errorAt(ref.keyword.Range, "this reference leads back to itself, so no value could be checked; remove it")
		}
	}
	return nil
}

// resolve finds a reference's target, and loads its file if that is new.
func (l *loader) resolve(ref reference) error {
	written, err := url.Parse(ref.keyword.Text)
	if err != nil {
		return err
	}
	address := ref.doc.base.ResolveReference(written)
	address.Fragment = ""
	doc := l.addresses[address.String()]
	if doc == nil {
		doc, err = l.loadReferred(ref.doc, written, address)
	}
	if err != nil {
		return err
	}
	fragment := written.Fragment
	node := cmp.Or(doc.subschemas[fragment], doc.anchors[fragment])
	if node == nil {
		return errors.New("there is no schema at that place; put it under $defs")
	}
	if ref.keyword.Key == "$ref" { // only a dynamic reference needs an anchor's name
		fragment = pointerTo(node)
	}
	l.targets[ref.keyword] = target{node, fileURL(doc.path, fragment).String()}
	return nil
}

// loadReferred reads a relative reference as a path from the file that has it, whatever that file's $id is.
func (l *loader) loadReferred(from *document, written, address *url.URL) (*document, error) {
	if written.Scheme != "" || written.Host != "" || strings.HasPrefix(written.Path, "/") {
		return nil, errors.New("nothing is fetched; copy that schema into the project, and refer to it by a relative path")
	}
	path := filepath.Join(filepath.Dir(from.path), filepath.FromSlash(written.Path))
	holdsIt := func(folder string) bool {
		_, inside := workspace.Relative(workspace.Real(folder), workspace.Real(path))
		return inside
	}
	if !slices.ContainsFunc(l.folders, holdsIt) {
		return nil, errors.New("it lies outside the project; copy it in")
	}
	return l.load(path, address)
}

// leadsTo reports whether one subschema applies another to the very same value.
func (l *loader) leadsTo(from, to *tree.Node, seen map[*tree.Node]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	for _, keyword := range from.Children {
		var next []*tree.Node
		switch keyword.Key {
		case "$ref":
			next = []*tree.Node{l.targets[keyword].node}
		case "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies":
			next = subschemasOf(keyword)
		}
		if slices.ContainsFunc(next, func(inner *tree.Node) bool { return l.leadsTo(inner, to, seen) }) {
			return true
		}
	}
	return false
}
