package schema

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// fault is a departure, and the keyword that it breaks. That is nil where no single keyword can be blamed.
type fault struct {
	handoff.Departure
	keyword *tree.Node
	// vague marks one that is told only if the value has no other fault, as it often follows from that.
	vague bool
}

func faultAt(node, keyword *tree.Node, format string, args ...any) []fault {
	return []fault{{Departure: handoff.Departure{Node: node, Message: nameOf(node) + " " + fmt.Sprintf(format, args...)}, keyword: keyword}}
}

func vagueFaultAt(node *tree.Node, doc *document, subschema *tree.Node, complaint string) []fault {
	found := faultAt(node, nil, "%s; compare it with %s", complaint, doc.lineOf(subschema))
	found[0].vague = true
	return found
}

func (f fault) breaks(keywords ...string) bool {
	return f.keyword != nil && slices.Contains(keywords, f.keyword.Key)
}

// order puts the faults at one place in the order of the schema's keywords.
func (f fault) order() int {
	if f.keyword == nil {
		return 0
	}
	return f.keyword.Range.Start
}

// maxFaults is how many faults are told of one object or list.
const maxFaults = 10_000

// checker words the errors of one document.
type checker struct {
	*Schema
	data  *tree.Node
	nodes index
}

// Check returns each place where a file's data, or a Markdown file's frontmatter, does not fit.
func (s *Schema) Check(file *tree.File) []handoff.Departure {
	c := checker{s, cmp.Or(file.Data(), file.Root), index{}}
	err, failed := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(objects{}.valueOf(c.data)))
	if !failed {
		return nil
	}
	faults := withoutVague(c.faults(err))
	slices.SortStableFunc(faults, func(a, b fault) int { return a.order() - b.order() })
	var departures []handoff.Departure
	said := map[string]bool{}
	for _, f := range faults {
		// The text of a secret is gone, so only its type can be judged.
		judgesStars := f.Node.Masked && f.breaks("pattern", "enum", "const")
		if !said[f.Message] && !judgesStars {
			departures = append(departures, f.Departure)
		}
		said[f.Message] = true
	}
	return departures
}

func withoutVague(faults []fault) []fault {
	explained := map[*tree.Node]bool{}
	for _, f := range faults {
		if !f.vague {
			explained[f.Node] = true
		}
		for outer := f.Node.Parent; outer != nil; outer = outer.Parent {
			explained[outer] = true
		}
	}
	return slices.DeleteFunc(faults, func(f fault) bool { return f.vague && explained[f.Node] })
}

// inOrder sorts errors, which the library gives in the order of its maps. The index 9 comes before 10.
func inOrder(errs []*jsonschema.ValidationError) []*jsonschema.ValidationError {
	compareTokens := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	slices.SortStableFunc(errs, func(a, b *jsonschema.ValidationError) int {
		return cmp.Or(slices.CompareFunc(a.InstanceLocation, b.InstanceLocation, compareTokens), strings.Compare(a.SchemaURL, b.SchemaURL))
	})
	return errs
}

// faults returns at least one fault for an error.
func (c checker) faults(err *jsonschema.ValidationError) (found []fault) {
	node := c.nodes.find(c.data, err.InstanceLocation...)
	doc, subschema := c.locate(err.SchemaURL)
	isUnevaluated := subschema.Key == "unevaluatedProperties" || subschema.Key == "unevaluatedItems"
	// Stored baselines know this fault by its object or list, not by the member.
	if isUnevaluated && node != c.data && doc.subschemas[pointerTo(subschema.Parent)] != nil {
		return vagueFaultAt(node.Parent, doc, subschema.Parent, "holds something that the schema does not allow")
	}
	compare := func(at *tree.Node, name, complaint string) []fault {
		keyword := subschema.Get(name)
		return faultAt(at, keyword, "%s; compare it with %s", complaint, doc.lineOf(keyword))
	}

	switch broken := err.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.AllOf:
		return c.causeFaults(err)
	case *kind.Reference:
		if broken.Keyword == "$ref" {
			return c.causeFaults(err)
		}
	case *kind.AnyOf:
		return c.choiceFaults(err, node, doc, subschema.Get("anyOf"))
	case *kind.OneOf:
		if len(broken.Subschemas) > 1 {
			return compare(node, "oneOf", "fits more than one of the schema's forms, and must fit just one")
		}
		return c.choiceFaults(err, node, doc, subschema.Get("oneOf"))
	case *kind.Not:
		return compare(node, "not", "has a form that the schema rules out")
	case *kind.PropertyNames:
		return compare(c.nodes.find(node, broken.Property), "propertyNames", "has a name that the schema does not allow")
	case *kind.Type, *kind.Const, *kind.Enum:
		keyword := narrowest(subschema, node)
		return faultAt(node, keyword, "%s", demand(keyword, node))
	case *kind.Required:
		return missing(node, subschema.Get("required"), broken.Missing, "")
	case *kind.Dependency:
		return missing(node, subschema.Get("dependencies").Get(broken.Prop), broken.Missing, ", and "+broken.Prop+" needs it")
	case *kind.DependentRequired:
		return missing(node, subschema.Get("dependentRequired").Get(broken.Prop), broken.Missing, ", and "+broken.Prop+" needs it")
	case *kind.Contains:
		keyword := subschema.Get("contains")
		return faultAt(node, keyword, "lacks an entry that the schema asks for; add one like %s", doc.lineOf(keyword))
	case *kind.FalseSchema:
		return faultAt(node, nil, "is not allowed by the schema; remove it")
	case *kind.AdditionalItems:
		for _, element := range limited(node.Children[len(node.Children)-broken.Count:]) {
			found = append(found, faultAt(element, subschema.Get("additionalItems"), "is not allowed by the schema; remove it")...)
		}
		return found
	case *kind.AdditionalProperties:
		slices.Sort(broken.Properties)
		for _, key := range limited(broken.Properties) {
			hint := keyHint(key, subschema.Get("properties"))
			found = append(found, faultAt(c.nodes.find(node, key), subschema.Get("additionalProperties"), "is not a key of the schema%s", hint)...)
		}
		return found
	}
	if path := err.ErrorKind.KeywordPath(); len(path) > 0 {
		keyword := subschema.Get(path[0])
		if wanted := limit(keyword, node); wanted != "" {
			return faultAt(node, keyword, "%s", wanted)
		}
	}
	return vagueFaultAt(node, doc, subschema, "does not fit the schema")
}

func limited[T any](faulty []T) []T { return faulty[:min(len(faulty), maxFaults)] }

func (c checker) causeFaults(err *jsonschema.ValidationError) (found []fault) {
	for _, cause := range limited(inOrder(err.Causes)) {
		found = append(found, c.faults(cause)...)
	}
	return found
}

// narrowest returns the const or enum that a node breaks, as that says more than the type, and else the type.
func narrowest(subschema, node *tree.Node) *tree.Node {
	value := objects{}.valueOf(node)
	isValue := func(choice *tree.Node) bool { return reflect.DeepEqual(objects{}.valueOf(choice), value) }
	if keyword := subschema.Get("const"); keyword != nil && !isValue(keyword) {
		return keyword
	}
	if keyword := subschema.Get("enum"); keyword != nil && keyword.Kind == tree.Array && !slices.ContainsFunc(keyword.Children, isValue) {
		return keyword
	}
	return subschema.Get("type")
}

func missing(node, keyword *tree.Node, keys []string, reason string) (found []fault) {
	for _, key := range keys {
		if node.Kind == tree.Document {
			found = append(found, faultAt(node, keyword, "has no frontmatter with the key %s; add it", prose.Quote(key))...)
		} else {
			found = append(found, faultAt(node.Slot(key), keyword, "is missing%s; add it", reason)...)
		}
	}
	return found
}

// choiceFaults gives the faults against the one form that the writer can have meant, if there is just one.
func (c checker) choiceFaults(err *jsonschema.ValidationError, node *tree.Node, doc *document, keyword *tree.Node) []fault {
	var meant [][]fault
	var kinds []string
	for _, form := range err.Causes {
		faults := c.faults(form)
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
	if len(meant) == 0 && len(kinds) >= len(keyword.Children) {
		return faultAt(node, keyword, "must be %s, not %s", prose.List(kinds, "or"), asJSON(node).Describe())
	}
	return faultAt(node, keyword, "fits none of the schema's forms; compare it with %s", doc.lineOf(keyword))
}
