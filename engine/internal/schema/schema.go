// Package schema checks a handoff against a team's JSON Schema.
//
// The library decides whether a value fits, but gives one error and no place. So where a value
// does not fit, this package descends through the schema, and asks again for each part.
package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/handofflint/handofflint/engine/tree"
)

// Schema is a schema file and those that it refers to. It is safe for concurrent use.
type Schema struct {
	root   *document
	draft7 bool
	// documents holds each file under its own address and under its $id.
	documents map[string]*document
	// homes gives the document of each root node.
	homes map[*tree.Node]*document

	mutex      sync.Mutex
	validators map[*tree.Node]*jsonschema.Resolved
}

// document is one file. Its nodes stand for its subschemas.
type document struct {
	path, name string
	file       *tree.File
	// base is what its references are relative to: its $id, or else its own address.
	base     *url.URL
	compiled *jsonschema.Schema
	// named holds the subschemas that have an anchor, by "#name".
	named map[string]*tree.Node
}

// Paths returns the absolute paths of the schema's files.
func (s *Schema) Paths() []string {
	var paths []string
	for _, doc := range s.homes {
		paths = append(paths, doc.path)
	}
	return paths
}

func (d *document) errorAt(at tree.Range, format string, args ...any) error {
	position := d.file.Position(at.Start)
	return fmt.Errorf("%s:%d:%d: %s", d.name, position.Line, position.Column, fmt.Sprintf(format, args...))
}

func (s *Schema) homeOf(node *tree.Node) *document {
	for node.Parent != nil {
		node = node.Parent
	}
	return s.homes[node]
}

// validator returns a validator for a subschema, which it reaches through a reference so that the subschema's own references hold.
func (s *Schema) validator(subschema *tree.Node) (*jsonschema.Resolved, error) {
	return s.cached(subschema, func() (*jsonschema.Resolved, error) {
		address := *s.homeOf(subschema).base
		address.Fragment = pointerTo(subschema)
		pointing := &jsonschema.Schema{Schema: s.root.compiled.Schema, Ref: address.String()}
		return pointing.Resolve(&jsonschema.ResolveOptions{Loader: s.loaded})
	})
}

// keywordValidator returns a validator for one keyword that has no subschema, such as minLength.
func (s *Schema) keywordValidator(keyword *tree.Node) (*jsonschema.Resolved, error) {
	return s.cached(keyword, func() (*jsonschema.Resolved, error) {
		alone, err := compile(map[string]any{keyword.Key: values{}.of(keyword)})
		if err != nil {
			return nil, err
		}
		return alone.Resolve(nil)
	})
}

func (s *Schema) cached(node *tree.Node, build func() (*jsonschema.Resolved, error)) (*jsonschema.Resolved, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if known := s.validators[node]; known != nil {
		return known, nil
	}
	made, err := build()
	s.validators[node] = made
	return made, err
}

// loaded is the library's only way to other schemas, so it can neither fetch nor read one.
func (s *Schema) loaded(address *url.URL) (*jsonschema.Schema, error) {
	doc := s.documents[address.String()]
	if doc == nil {
		return nil, errors.New("it is not one of the schema's files")
	}
	return doc.compiled, nil
}

func compile(value any) (*jsonschema.Schema, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	compiled := &jsonschema.Schema{}
	return compiled, json.Unmarshal(data, compiled)
}

// pointerTo returns a node's JSON Pointer.
func pointerTo(node *tree.Node) string {
	if node.Parent == nil {
		return ""
	}
	segment := strings.ReplaceAll(strings.ReplaceAll(node.Key, "~", "~0"), "/", "~1")
	for i, sibling := range node.Parent.Children {
		if sibling == node && node.Parent.Kind == tree.Array {
			segment = strconv.Itoa(i)
		}
	}
	return pointerTo(node.Parent) + "/" + segment
}

// at returns the node that a fragment names, or nil.
func (d *document) at(fragment string) *tree.Node {
	if fragment != "" && fragment[0] != '/' {
		return d.named["#"+fragment]
	}
	node := d.file.Root
	for _, segment := range strings.Split(fragment, "/")[1:] {
		index, err := strconv.Atoi(segment)
		isIndex := err == nil && index >= 0
		isArray := node != nil && node.Kind == tree.Array
		if isIndex && isArray && index < len(node.Children) {
			node = node.Children[index]
		} else {
			node = node.Get(strings.ReplaceAll(strings.ReplaceAll(segment, "~1", "/"), "~0", "~"))
		}
	}
	return node
}

// addressOf splits what a $ref names into the file's address and the fragment.
func (s *Schema) addressOf(ref *tree.Node) (file *url.URL, fragment string, err error) {
	file, err = s.homeOf(ref).base.Parse(ref.Text)
	if err != nil {
		return nil, "", err
	}
	fragment = file.Fragment
	file.Fragment, file.RawFragment = "", ""
	return file, fragment, nil
}

// target returns the subschema that a $ref names. Loading has made sure that there is one.
func (s *Schema) target(ref *tree.Node) *tree.Node {
	file, fragment, _ := s.addressOf(ref)
	return s.documents[file.String()].at(fragment)
}
