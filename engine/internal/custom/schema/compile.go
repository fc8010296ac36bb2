package schema

import (
	"errors"
	"fmt"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/handofflint/handofflint/engine/tree"
)

// compile hands the files to the library.
func (l *loader) compile() (err error) {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // it knows no scheme, so it reads and fetches nothing
	compiler.DefaultDraft(jsonschema.Draft2020)
	if l.draft7 {
		compiler.DefaultDraft(jsonschema.Draft7)
	}
	made := objects{}
	var withNames []string
	for _, doc := range l.files {
		if err := compiler.AddResource(fileURL(doc.path, "").String(), made.valueOf(doc.file.Root)); err != nil {
			return err
		}
		for pointer, subschema := range doc.subschemas {
			l.adapt(subschema, made[subschema])
			if subschema.Get("propertyNames") != nil {
				withNames = append(withNames, fileURL(doc.path, pointer).String())
			}
		}
	}
	l.compiled, err = compiler.Compile(fileURL(l.files[0].path, "").String())
	if err != nil {
		return l.explain(err)
	}
	for _, address := range withNames {
		compiled, err := compiler.Compile(address)
		if err != nil {
			return l.explain(err)
		}
		compiled.Extensions, compiled.PropertyNames = []jsonschema.SchemaExt{propertyNames{compiled.PropertyNames}}, nil
	}
	return nil
}

// adapt edits the library's copy of a subschema.
func (l *loader) adapt(subschema *tree.Node, keywords map[string]any) {
	for _, keyword := range subschema.Children {
		target, isReference := l.targets[keyword]
		switch {
		case l.isIgnored(keyword):
			delete(keywords, keyword.Key)
		case isReference:
			keywords[keyword.Key] = target.url
		case keyword.Kind == tree.Array && slices.Contains([]string{"type", "enum", "required"}, keyword.Key):
			keywords[keyword.Key] = distinct(keyword.Children)
		case keyword.Kind == tree.Number && keyword.Key != "const":
			keywords[keyword.Key] = numberOf(keyword.Text) // a limit such as 10_000 can only be a number
		}
	}
}

// isIgnored reports a keyword that is not to count, although the library would heed it or refuse it.
func (l *loader) isIgnored(keyword *tree.Node) bool {
	switch keyword.Key {
	case "$schema", "$id", "$vocabulary", "format", "contentSchema", "$recursiveRef", "$recursiveAnchor":
		return true
	case "dependencies":
		return !l.draft7
	case "const":
		return l.draft7 && keyword.Parent.Get("$ref") != nil // that draft ignores what stands beside a reference
	case "allOf", "prefixItems":
		return keyword.Kind == tree.Null || keyword.Kind == tree.Array && len(keyword.Children) == 0
	}
	return keyword.Kind == tree.Null // as in YAML, a key with nothing after it
}

// distinct leaves out repeats, which do no harm, but which the metaschema refuses.
func distinct(entries []*tree.Node) []any {
	values, seen := []any{}, map[string]bool{}
	for _, entry := range entries {
		value := objects{}.valueOf(entry)
		if key := fmt.Sprintf("%#v", value); !seen[key] {
			values, seen[key] = append(values, value), true
		}
	}
	return values
}

// explain puts a fault against the metaschema at its keyword.
func (l *loader) explain(err error) error {
	invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err)
	if !ok {
		return fmt.Errorf("%s: %w", l.files[0].name, err)
	}
	cause, _ := errors.AsType[*jsonschema.ValidationError](invalid.Err) // validating gives no other
	doc, subschema := l.locate(invalid.URL)
	keyword := index{}.find(subschema, deepestLocation(cause)...)
	for doc.subschemas[pointerTo(keyword.Parent)] == nil {
		keyword = keyword.Parent
	}
	return doc.errorAt(keyword.Range, "%s cannot be %s", keyword.Key, keyword.Describe())
}

func deepestLocation(err *jsonschema.ValidationError) []string {
	deepest := err.InstanceLocation
	for _, cause := range inOrder(err.Causes) {
		if location := deepestLocation(cause); len(location) > len(deepest) {
			deepest = location
		}
	}
	return deepest
}

// propertyNames stands in for the library's own, whose errors share their location with the values that it visits next.
type propertyNames struct{ names *jsonschema.Schema }

func (p propertyNames) Validate(ctx *jsonschema.ValidatorContext, value any) {
	object, _ := value.(map[string]any)
	for name := range object {
		if p.names.Validate(name) != nil {
			ctx.AddError(&kind.PropertyNames{Property: name})
		}
	}
}
