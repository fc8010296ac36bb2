package schema

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// loader reads a schema's files and resolves their references, so that the library has nothing to read or fetch.
type loader struct {
	*Schema
	sources *workspace.Sources
	folders []string
	draft7  bool
	// files is in the order of reading, so the first is the one that the configuration names.
	files []*document
	// addresses holds each file under its $id, and under each address that it was reached by.
	addresses  map[string]*document
	references []reference
	// targets is keyed by the keyword of each reference.
	targets map[*tree.Node]target
}

// Load reads a schema in JSON or YAML, and the files that it refers to, which must lie in one of the folders.
func Load(sources *workspace.Sources, path string, folders ...string) (*Schema, error) {
	l := &loader{
		Schema:  &Schema{documents: map[string]*document{}},
		sources: sources, folders: folders,
		addresses: map[string]*document{}, targets: map[*tree.Node]target{},
	}
	if _, err := l.load(path, fileURL(path, "")); err != nil {
		return nil, err
	}
	if err := l.resolveAll(); err != nil {
		return nil, err
	}
	if err := l.compile(); err != nil {
		return nil, err
	}
	return l.Schema, nil
}

func (l *loader) load(path string, address *url.URL) (*document, error) {
	key := fileURL(path, "").Path
	if known := l.documents[key]; known != nil {
		return known, nil
	}
	text, err := l.sources.Read(path)
	if err != nil {
		return nil, err
	}
	doc := &document{
		path:       path,
		name:       l.sources.Short(path),
		file:       tree.Parse(path, []byte(text)),
		base:       address,
		subschemas: map[string]*tree.Node{},
		anchors:    map[string]*tree.Node{},
	}
	if fault := doc.file.Fault; fault != nil {
		return nil, doc.errorAt(fault.Range, "%s", fault.Message)
	}
	root := doc.file.Root
	if root == nil || root.Kind != tree.Object {
		return nil, errors.New("it is no JSON Schema; write an object in JSON or YAML")
	}
	if version := root.Get("$schema"); version != nil && len(l.files) == 0 {
		l.draft7 = strings.Contains(version.Text, "/draft-07/") || strings.Contains(version.Text, "/draft-06/")
		if !l.draft7 && !strings.Contains(version.Text, "/2020-12/") {
			return nil, doc.errorAt(version.Range, "this draft is not supported; write %q or %q", draft2020, draft7)
		}
	}
	if id := root.Get("$id"); id != nil {
		doc.base, err = address.Parse(strings.TrimSuffix(id.Text, "#"))
		if err != nil {
			return nil, doc.errorAt(id.Range, "%s is not an address", prose.Quote(id.Text))
		}
	}
	l.files = append(l.files, doc)
	l.documents[key], l.addresses[address.String()], l.addresses[doc.base.String()] = doc, doc, doc
	return doc, l.inspect(doc, root)
}

// inspect gathers a subschema's references and anchors, and finds the common mistakes.
func (l *loader) inspect(doc *document, subschema *tree.Node) error {
	if subschema.Kind != tree.Object && subschema.Kind != tree.Bool {
		return doc.errorAt(subschema.Range, "expected a schema here: an object, true or false")
	}
	doc.subschemas[pointerTo(subschema)] = subschema
	for _, keyword := range subschema.Children {
		switch keyword.Key {
		case "$ref", "$dynamicRef":
			l.references = append(l.references, reference{doc, keyword})
		case "$anchor", "$dynamicAnchor", "$id": // draft-07 writes an anchor as an $id
			doc.anchors[strings.TrimPrefix(keyword.Text, "#")] = subschema
		}
		if mistake := l.mistakeIn(keyword); mistake != "" {
			return doc.errorAt(keyword.Range, "%s", mistake)
		}
		for _, inner := range subschemasOf(keyword) {
			if err := l.inspect(doc, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// mistakeIn knows the mistakes for which there is better advice than the metaschema's.
func (l *loader) mistakeIn(keyword *tree.Node) string {
	switch keyword.Key {
	case "type":
		types := []string{"array", "boolean", "integer", "null", "number", "object", "string"}
		for _, name := range entriesOf(keyword) {
			if name.Kind != tree.String || !slices.Contains(types, name.Text) {
				return fmt.Sprintf("there is no type %s; write %s, as a string", prose.Quote(name.Raw()), prose.List(types, "or"))
			}
		}
	case "pattern":
		if _, err := regexp.Compile(keyword.Text); err != nil {
			return fmt.Sprintf("this is no RE2 pattern: %v", err)
		}
	case "patternProperties":
		for _, member := range keyword.Children {
			if _, err := regexp.Compile(member.Key); err != nil {
				return fmt.Sprintf("the key %s is no RE2 pattern: %v", prose.Quote(member.Key), err)
			}
		}
	case "items":
		if keyword.Kind == tree.Array && !l.draft7 {
			return "in draft 2020-12 a list of schemas is called prefixItems; rename it, or name draft-07 in $schema"
		}
	case "$id":
		if keyword.Parent.Parent != nil && !strings.HasPrefix(keyword.Text, "#") {
			return "only a whole file can have an address; remove this $id, or move its schema to a file of its own"
		}
	}
	return ""
}

// entriesOf returns a list's elements. Anything else is a list of one.
func entriesOf(node *tree.Node) []*tree.Node {
	if node.Kind == tree.Array {
		return node.Children
	}
	return []*tree.Node{node}
}

func subschemasOf(keyword *tree.Node) []*tree.Node {
	switch keyword.Key {
	case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "allOf", "anyOf", "oneOf", "prefixItems":
		return keyword.Children
	case "dependencies":
		return slices.DeleteFunc(slices.Clone(keyword.Children), func(node *tree.Node) bool { return node.Kind == tree.Array })
	case "items", "additionalItems", "unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties",
		"propertyNames", "not", "if", "then", "else":
		return entriesOf(keyword)
	}
	return nil
}
