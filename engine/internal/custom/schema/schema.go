// Package schema checks a handoff against a team's JSON Schema.
//
// The library validates. This package decides which files a schema may refer to, and turns the
// library's errors into plain words at their nodes.
package schema

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/handofflint/handofflint/engine/tree"
)

// Schema is a schema file and those that it refers to. It is safe for concurrent use.
type Schema struct {
	compiled *jsonschema.Schema
	// documents is keyed by the path in each file's URL.
	documents map[string]*document
}

// document is one file of a schema.
type document struct {
	path, name string
	file       *tree.File
	// base is what its references are relative to: its $id, or else the address that it was reached by.
	base *url.URL
	// subschemas is keyed by JSON Pointer, and anchors by name.
	subschemas, anchors map[string]*tree.Node
}

// Paths returns the absolute paths of the schema's files.
func (s *Schema) Paths() []string {
	var paths []string
	for _, doc := range s.documents {
		paths = append(paths, doc.path)
	}
	return paths
}

// locate returns the subschema at a URL that the library gives.
func (s *Schema) locate(address string) (*document, *tree.Node) {
	parsed, _ := url.Parse(address) // it was made by fileURL
	doc := s.documents[parsed.Path]
	return doc, doc.subschemas[parsed.Fragment]
}

// fileURL is the only name that the library knows a file by, or a subschema in it.
func fileURL(path, fragment string) *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), Fragment: fragment}
}

func (d *document) errorAt(at tree.Range, format string, args ...any) error {
	position := d.file.Position(at.Start)
	return fmt.Errorf("%s:%d:%d: %s", d.name, position.Line, position.Column, fmt.Sprintf(format, args...))
}

func (d *document) lineOf(node *tree.Node) string {
	return fmt.Sprintf("%s:%d", d.name, d.file.Position(node.Range.Start).Line)
}
