package schema

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// The drafts, as the library spells them.
const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

type loader struct {
	*Schema
	sources *workspace.Sources
	folders []string
	// references holds each $ref that is still to be followed.
	references []*tree.Node
}

// Load reads a schema in JSON or YAML, and the files that it refers to, which must lie in one of the folders.
func Load(sources *workspace.Sources, path string, folders ...string) (*Schema, error) {
	s := &Schema{documents: map[string]*document{}, homes: map[*tree.Node]*document{}, validators: map[*tree.Node]*jsonschema.Resolved{}}
	l := &loader{Schema: s, sources: sources, folders: folders}
	if err := l.load(path, fileAddress(path)); err != nil {
		return nil, err
	}
	var followed []*tree.Node
	for len(l.references) > 0 {
		ref := l.references[0]
		l.references = l.references[1:]
		if err := l.follow(ref); err != nil {
			return nil, err
		}
		followed = append(followed, ref)
	}
	for _, ref := range followed {
		if s.leadsTo(s.target(ref), ref.Parent, map[*tree.Node]bool{}) {
			return nil, s.homeOf(ref).errorAt(ref.Range, "this reference leads back to itself, so no value could be checked; remove it")
		}
	}
	if _, err := s.validator(s.root.file.Root); err != nil {
		return nil, err
	}
	return s, nil
}

func fileAddress(path string) *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
}

func (l *loader) load(path string, address *url.URL) error {
	text, err := l.sources.Read(path)
	if err != nil {
		return err
	}
	doc := &document{
		path:  path,
		name:  l.sources.Short(path),
		file:  tree.Parse(path, []byte(text)),
		base:  address,
		named: map[string]*tree.Node{},
	}
	if fault := doc.file.Fault; fault != nil {
		return doc.errorAt(fault.Range, "%s", fault.Message)
	}
	root := doc.file.Root
	if root == nil || root.Kind != tree.Object {
		return errors.New("it is no JSON Schema; write an object in JSON or YAML")
	}
	if err := l.register(doc); err != nil {
		return err
	}
	if err := l.inspect(doc, root); err != nil {
		return err
	}
	doc.compiled, err = compile(values{}.of(root))
	if err != nil {
		return fmt.Errorf("%s: %w", doc.name, err)
	}
	doc.compiled.ID, doc.compiled.Schema = doc.base.String(), draft2020
	if l.draft7 {
		doc.compiled.Schema = draft7
	}
	return nil
}

// register notes a document's addresses. The first one also sets the draft.
func (l *loader) register(doc *document) error {
	root := doc.file.Root
	if l.root == nil {
		l.root = doc
		if version := root.Get("$schema"); version != nil {
			l.draft7 = strings.Contains(version.Text, "/draft-07/") || strings.Contains(version.Text, "/draft-06/")
			if !l.draft7 && !strings.Contains(version.Text, "/2020-12/") {
				return doc.errorAt(version.Range, "this draft is not supported; write %q or %q", draft2020, draft7)
			}
		}
	}
	l.homes[root], l.documents[doc.base.String()] = doc, doc
	if id := root.Get("$id"); id != nil {
		base, err := doc.base.Parse(strings.TrimSuffix(id.Text, "#"))
		if err != nil {
			return doc.errorAt(id.Range, "%s is not an address", prose.Quote(id.Text))
		}
		doc.base, l.documents[base.String()] = base, doc
	}
	return nil
}

// inspect gathers a subschema's references and anchors, and finds the mistakes that the library would pass or give no place for.
func (l *loader) inspect(doc *document, subschema *tree.Node) error {
	if subschema.Kind != tree.Object && subschema.Kind != tree.Bool {
		return doc.errorAt(subschema.Range, "expected a schema here: an object, true or false")
	}
	for _, keyword := range subschema.Children {
		isAnchorID := keyword.Key == "$id" && strings.HasPrefix(keyword.Text, "#")
		switch {
		case keyword.Key == "$ref":
			l.references = append(l.references, keyword)
		case keyword.Key == "$anchor" || keyword.Key == "$dynamicAnchor" || isAnchorID:
			doc.named["#"+strings.TrimPrefix(keyword.Text, "#")] = subschema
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
	case "items":
		if keyword.Kind == tree.Array && !l.draft7 {
			return "in draft 2020-12 a list of schemas is called prefixItems; rename it, or name draft-07 in $schema"
		}
	case "$id":
		if keyword.Parent.Parent != nil && !strings.HasPrefix(keyword.Text, "#") {
			return "only a whole file can have an address; remove this $id, or move its schema to a file of its own"
		}
	}
	if len(subschemasOf(keyword)) > 0 {
		return ""
	}
	if _, err := compile(map[string]any{keyword.Key: values{}.of(keyword)}); err != nil {
		return fmt.Sprintf("%s cannot be %s", keyword.Key, describe(keyword))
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

// follow loads the file that a reference names, and makes sure that its target is there.
func (l *loader) follow(ref *tree.Node) error {
	from := l.homeOf(ref)
	address, fragment, err := l.addressOf(ref)
	if err == nil && l.documents[address.String()] == nil {
		err = l.loadReferred(from, ref.Text, address)
	}
	if err == nil && !isSubschema(l.documents[address.String()].at(fragment)) {
		err = errors.New("there is no schema at that place; put it under $defs")
	}
	if err != nil {
		return from.errorAt(ref.Range, "cannot follow %q: %v", ref.Text, err)
	}
	return nil
}

func isSubschema(node *tree.Node) bool {
	if node == nil || node.Parent == nil {
		return node != nil
	}
	for _, keyword := range [...]*tree.Node{node, node.Parent} {
		if keyword.Parent != nil && slices.Contains(subschemasOf(keyword), node) && isSubschema(keyword.Parent) {
			return true
		}
	}
	return false
}

// loadReferred reads a relative reference as a path from the file that has it, whatever that file's $id is.
func (l *loader) loadReferred(from *document, ref string, address *url.URL) error {
	written, err := url.Parse(ref)
	if err != nil {
		return err
	}
	if written.Scheme != "" || written.Host != "" || strings.HasPrefix(written.Path, "/") {
		return errors.New("nothing is fetched; copy that schema into the project, and refer to it by a relative path")
	}
	path := filepath.Join(filepath.Dir(from.path), filepath.FromSlash(written.Path))
	holdsIt := func(folder string) bool {
		_, inside := workspace.Relative(workspace.Real(folder), workspace.Real(path))
		return inside
	}
	if !slices.ContainsFunc(l.folders, holdsIt) {
		return errors.New("it lies outside the project; copy it in")
	}
	return l.load(path, address)
}

// leadsTo reports whether one subschema applies another to the very same value.
func (s *Schema) leadsTo(from, to *tree.Node, seen map[*tree.Node]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	for _, keyword := range from.Children {
		var next []*tree.Node
		switch keyword.Key {
		case "$ref":
			next = []*tree.Node{s.target(keyword)}
		case "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies":
			next = subschemasOf(keyword)
		}
		if slices.ContainsFunc(next, func(inner *tree.Node) bool { return s.leadsTo(inner, to, seen) }) {
			return true
		}
	}
	return false
}
