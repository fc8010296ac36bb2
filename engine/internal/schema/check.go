package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// fault is a departure, and the keyword that it breaks. That is nil where no single keyword can be blamed.
type fault struct {
	handoff.Departure
	keyword *tree.Node
}

func faultAt(node, keyword *tree.Node, format string, args ...any) []fault {
	return []fault{{handoff.Departure{Node: node, Message: nameOf(node) + " " + fmt.Sprintf(format, args...)}, keyword}}
}

func (f fault) breaks(keywords ...string) bool {
	return f.keyword != nil && slices.Contains(keywords, f.keyword.Key)
}

// maxFaults is how many faults are looked for in one object or list. Placing each takes several validations.
const maxFaults = 10_000

// checker checks one document.
type checker struct {
	*Schema
	values values
}

// Check returns each place where a file's data, or a Markdown file's frontmatter, does not fit.
func (s *Schema) Check(file *tree.File) []handoff.Departure {
	c := checker{s, values{}}
	var departures []handoff.Departure
	said := map[string]bool{}
	for _, f := range c.faults(s.root.file.Root, cmp.Or(file.Data(), file.Root)) {
		// The text of a secret is gone, so only its type can be judged.
		judgesStars := f.Node.Masked && f.breaks("pattern", "enum", "const")
		if !said[f.Message] && !judgesStars {
			departures = append(departures, f.Departure)
		}
		said[f.Message] = true
	}
	return departures
}

func (c checker) passes(validator *jsonschema.Resolved, err error, node *tree.Node) bool {
	return err == nil && validator.Validate(c.values.of(node)) == nil
}

func (c checker) fits(subschema, node *tree.Node) bool {
	validator, err := c.validator(subschema)
	return c.passes(validator, err, node)
}

func (c checker) fitsKeyword(keyword, node *tree.Node) bool {
	validator, err := c.keywordValidator(keyword)
	return c.passes(validator, err, node)
}

// faults returns at least one fault for a node that does not fit a subschema, which may be nil.
func (c checker) faults(subschema, node *tree.Node) []fault {
	if subschema == nil || c.fits(subschema, node) {
		return nil
	}
	if subschema.Kind == tree.Bool {
		return faultAt(node, nil, "is not allowed by the schema; remove it")
	}
	if ref := subschema.Get("$ref"); ref != nil && c.draft7 {
		return c.faults(c.target(ref), node) // that draft ignores what stands beside a reference
	}
	// Of a value of the wrong type, all else follows from that.
	for _, name := range [...]string{"const", "enum", "type"} {
		if keyword := subschema.Get(name); keyword != nil && !c.fitsKeyword(keyword, node) {
			return faultAt(node, keyword, "%s", demand(keyword, node))
		}
	}
	var found []fault
	for _, keyword := range subschema.Children {
		found = append(found, c.keywordFaults(keyword, node)...)
	}
	found = append(found, c.memberFaults(subschema, node)...)
	found = append(found, c.elementFaults(subschema, node)...)
	if len(found) > 0 {
		return found
	}
	if cmp.Or(subschema.Get("unevaluatedProperties"), subschema.Get("unevaluatedItems")) != nil {
		return faultAt(node, nil, "holds something that the schema does not allow; compare it with %s", c.placeOf(subschema))
	}
	return faultAt(node, nil, "does not fit the schema; compare it with %s", c.placeOf(subschema))
}

func (c checker) placeOf(node *tree.Node) string {
	doc := c.homeOf(node)
	return fmt.Sprintf("%s:%d", doc.name, doc.file.Position(node.Range.Start).Line)
}

// keywordFaults returns the faults against a keyword that judges the node itself.
func (c checker) keywordFaults(keyword, node *tree.Node) (found []fault) {
	switch keyword.Key {
	case "$ref":
		return c.faults(c.target(keyword), node)
	case "allOf":
		for _, part := range keyword.Children {
			found = append(found, c.faults(part, node)...)
		}
	case "anyOf", "oneOf":
		return c.choiceFaults(keyword, node)
	case "if":
		if c.fits(keyword, node) {
			return c.faults(keyword.Parent.Get("then"), node)
		}
		return c.faults(keyword.Parent.Get("else"), node)
	case "not":
		if c.fits(keyword, node) {
			return faultAt(node, keyword, "has a form that the schema rules out; compare it with %s", c.placeOf(keyword))
		}
	case "required":
		return missing(keyword, node, "")
	case "dependentRequired", "dependentSchemas", "dependencies":
		return c.dependencyFaults(keyword, node)
	case "contains":
		fitsIt := func(element *tree.Node) bool { return c.fits(keyword, element) }
		if node.Kind == tree.Array && keyword.Parent.Get("minContains") == nil && !slices.ContainsFunc(node.Children, fitsIt) {
			return faultAt(node, keyword, "lacks an entry that the schema asks for; add one like %s", c.placeOf(keyword))
		}
	default:
		if wanted := limit(keyword, node); wanted != "" && !c.fitsKeyword(keyword, node) {
			return faultAt(node, keyword, "%s", wanted)
		}
	}
	return found
}

// member is like Get, but takes no heading of a Markdown file for a key.
func member(node *tree.Node, key string) *tree.Node {
	if node.Kind != tree.Object {
		return nil
	}
	return node.Get(key)
}

func missing(keys, node *tree.Node, reason string) (found []fault) {
	for _, key := range keys.Children {
		switch {
		case node.Kind == tree.Document:
			found = append(found, faultAt(node, keys, "has no frontmatter with the key %s; add it", prose.Quote(key.Text))...)
		case node.Kind == tree.Object && node.Get(key.Text) == nil:
			found = append(found, faultAt(node.Slot(key.Text), keys, "is missing%s; add it", reason)...)
		}
	}
	return found
}

func (c checker) dependencyFaults(keyword, node *tree.Node) (found []fault) {
	if c.draft7 != (keyword.Key == "dependencies") {
		return nil // it belongs to the other draft
	}
	for _, dependency := range keyword.Children {
		if member(node, dependency.Key) == nil {
			continue
		}
		if dependency.Kind == tree.Array {
			found = append(found, missing(dependency, node, ", and "+dependency.Key+" needs it")...)
		} else {
			found = append(found, c.faults(dependency, node)...)
		}
	}
	return found
}

// choiceFaults gives the faults against the one form that the writer can have meant, if there is just one.
func (c checker) choiceFaults(keyword, node *tree.Node) []fault {
	fitting := 0
	for _, form := range keyword.Children {
		if c.fits(form, node) {
			fitting++
		}
	}
	if fitting > 1 && keyword.Key == "oneOf" {
		return faultAt(node, keyword, "fits %d of the schema's forms, and must fit just one; compare it with %s", fitting, c.placeOf(keyword))
	}
	if fitting > 0 {
		return nil
	}
	var meant [][]fault
	var kinds []string
	for _, form := range keyword.Children {
		faults := c.faults(form, node)
		// A key with a fixed value, such as "kind", says which form is meant.
		hasOtherTag := slices.ContainsFunc(faults, func(f fault) bool { return f.Node.Parent == node && f.breaks("const") })
		if first := faults[0]; first.Node == node && first.breaks("type", "const", "enum") {
			kinds = append(kinds, allowed(first.keyword)...)
		} else if !hasOtherTag {
			meant = append(meant, faults)
		}
	}
	if len(meant) == 1 {
		return meant[0]
	}
	if len(meant) == 0 && len(kinds) >= len(keyword.Children) && len(kinds) > 0 {
		return faultAt(node, keyword, "must be %s, not %s", prose.List(kinds, "or"), describe(node))
	}
	return faultAt(node, keyword, "fits none of the schema's forms; compare it with %s", c.placeOf(keyword))
}

func (c checker) memberFaults(subschema, object *tree.Node) (found []fault) {
	if object.Kind != tree.Object {
		return nil
	}
	properties, others, names := subschema.Get("properties"), subschema.Get("additionalProperties"), subschema.Get("propertyNames")
	for _, node := range object.Children {
		if len(found) >= maxFaults {
			break
		}
		if names != nil && !c.fits(names, &tree.Node{Kind: tree.String, Text: node.Key}) {
			found = append(found, faultAt(node, names, "has a name that the schema does not allow; compare it with %s", c.placeOf(names))...)
		}
		own := subschemasFor(subschema, node.Key)
		for _, inner := range own {
			found = append(found, c.faults(inner, node)...)
		}
		if len(own) > 0 || others == nil {
			continue
		}
		if others.Kind == tree.Bool && !c.fits(others, node) {
			found = append(found, faultAt(node, others, "is not a key of the schema%s", keyHint(node.Key, properties))...)
		} else {
			found = append(found, c.faults(others, node)...)
		}
	}
	return found
}

// subschemasFor returns what properties and patternProperties have for a key.
func subschemasFor(subschema *tree.Node, key string) (found []*tree.Node) {
	if own := subschema.Get("properties").Get(key); own != nil {
		found = append(found, own)
	}
	patterns := subschema.Get("patternProperties")
	if patterns == nil {
		return found
	}
	for _, pattern := range patterns.Children {
		if matches, _ := regexp.MatchString(pattern.Key, key); matches { // the library has compiled it before
			found = append(found, pattern)
		}
	}
	return found
}

func (c checker) elementFaults(subschema, array *tree.Node) (found []fault) {
	if array.Kind != tree.Array {
		return nil
	}
	leading, rest := subschema.Get("prefixItems"), subschema.Get("items")
	if c.draft7 {
		leading = nil
	}
	if rest != nil && rest.Kind == tree.Array {
		leading, rest = rest, subschema.Get("additionalItems")
	}
	for i, element := range array.Children {
		if len(found) >= maxFaults {
			break
		}
		if leading != nil && i < len(leading.Children) {
			found = append(found, c.faults(leading.Children[i], element)...)
		} else {
			found = append(found, c.faults(rest, element)...)
		}
	}
	return found
}
