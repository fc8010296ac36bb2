package schema

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file puts a schema's demands into plain words.

func nameOf(node *tree.Node) string {
	if location := node.Location(); location != "$" {
		return prose.Shorten(location, 200)
	}
	return "the document"
}

// allowed lists what a type, an enum or a const allows.
func allowed(keyword *tree.Node) []string {
	choices := entriesOf(keyword)
	if keyword.Key == "const" {
		choices = []*tree.Node{keyword}
	}
	const most = 12
	var names []string
	for _, choice := range choices[:min(len(choices), most)] {
		switch {
		case keyword.Key == "type":
			names = append(names, typeName(choice.Text))
		case choice.Kind == tree.String:
			names = append(names, prose.Quote(choice.Text))
		default:
			names = append(names, prose.Shorten(choice.Raw(), 60))
		}
	}
	if len(choices) > most {
		names = append(names, "another of the schema's values")
	}
	return names
}

func typeName(name string) string {
	switch name {
	case "integer":
		return "a whole number"
	case "boolean":
		return "true or false"
	case "array", "object":
		return "an " + name
	case "null":
		return name
	}
	return "a " + name
}

// demand says what a type, an enum or a const wants in place of a node.
func demand(keyword, node *tree.Node) string {
	text := fmt.Sprintf("must be %s, not %s", prose.List(allowed(keyword), "or"), asJSON(node).Describe())
	if keyword.Key != "enum" || node.Kind != tree.String {
		return text
	}
	var choices []string
	for _, choice := range keyword.Children {
		choices = append(choices, choice.Text)
	}
	return text + prose.Suggest(node.Text, choices)
}

// limit says what a keyword such as minLength wants of a node. It says nothing for any other keyword.
func limit(keyword, node *tree.Node) string {
	bound, value := keyword.Text, node.Describe()
	characters, children := utf8.RuneCountInString(node.Text), len(node.Children)
	switch keyword.Key {
	case "minimum":
		return fmt.Sprintf("must be at least %s, not %s", bound, value)
	case "maximum":
		return fmt.Sprintf("must be at most %s, not %s", bound, value)
	case "exclusiveMinimum":
		return fmt.Sprintf("must be more than %s, not %s", bound, value)
	case "exclusiveMaximum":
		return fmt.Sprintf("must be less than %s, not %s", bound, value)
	case "multipleOf":
		return fmt.Sprintf("must be a multiple of %s, not %s", bound, value)
	case "minLength":
		return fmt.Sprintf("must have at least %s, not %d", count(bound, "character", "characters"), characters)
	case "maxLength":
		return fmt.Sprintf("must have at most %s, not %d", count(bound, "character", "characters"), characters)
	case "pattern":
		return fmt.Sprintf("must match the pattern %s, and %s does not", prose.Shorten(bound, 100), prose.Quote(node.Text))
	case "minItems":
		return fmt.Sprintf("must have at least %s, not %d", count(bound, "entry", "entries"), children)
	case "maxItems":
		return fmt.Sprintf("must have at most %s, not %d", count(bound, "entry", "entries"), children)
	case "minProperties":
		return "must have at least " + count(bound, "key", "keys")
	case "maxProperties":
		return fmt.Sprintf("must have at most %s, not %d", count(bound, "key", "keys"), children)
	case "uniqueItems":
		return "has the same entry twice; list each once"
	}
	return ""
}

func count(number, one, several string) string {
	if number == "1" {
		return number + " " + one
	}
	return number + " " + several
}

// keyHint ends the message on a key that the schema does not know. The properties may be nil.
func keyHint(key string, properties *tree.Node) string {
	var known []string
	if properties != nil {
		for _, property := range properties.Children {
			known = append(known, property.Key)
		}
	}
	return cmp.Or(prose.Suggest(key, known), "; remove it")
}
