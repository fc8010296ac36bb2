package declared

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// condition is a field or a section, and what is asked of it.
type condition struct {
	// field is empty for a section.
	field string
	// subject is how messages name what is selected.
	subject  string
	selector selector

	required, banned bool
	match            *regexp.Regexp
	forbid           []*regexp.Regexp
	oneOf            []string
	// minItems and maxItems are noLimit where they are left out.
	minItems, maxItems int
}

const noLimit = -1

func conditionKeys() []string {
	return []string{"field", "section", "required", "match", "forbid", "one_of", "min_items", "max_items"}
}

func readCondition(r *config.Reader, entry *tree.Node) *condition {
	c := &condition{}
	c.readPatterns(r, entry)
	c.readSubject(r, entry)
	c.readLimits(r, entry)
	required := textOf(r, entry, "required", "true", "false")
	c.required = required == "true"
	if c.field == "" {
		c.required = required != "false" && !c.banned
	}
	if c.banned && (c.required || c.minItems > 0) {
		r.Fail(entry.Get("forbid").KeyRange, "nothing can be both required and forbidden; remove one of them")
	}
	return c
}

// readGuard reads an entry of "when". One that only names its subject asks that it is there.
func readGuard(r *config.Reader, entry *tree.Node) *condition {
	if entry.Kind != tree.Object {
		r.Fail(entry.Range, "when takes a condition, such as when: {field: $, match: migration}")
	}
	r.Members(entry, conditionKeys()...)
	c := readCondition(r, entry)
	if textOf(r, entry, "required") == "false" {
		r.Fail(entry.Get("required").Range, "this says nothing under when; to ask that the value is not there, write forbid: true")
	}
	if len(c.demands()) == 0 {
		c.required = true
	}
	return c
}

func (c *condition) readSubject(r *config.Reader, entry *tree.Node) {
	field, section := textOf(r, entry, "field"), textOf(r, entry, "section")
	switch {
	case field != "" && section != "":
		r.Fail(entry.Get("section").KeyRange, "a rule looks at a field or at a section; remove one of them")
	case section != "":
		c.subject, c.selector = "the section "+prose.Quote(section), sectionsTitled(section)
	case field == "":
		r.Fail(entry.Range, "say what the rule looks at: a field, such as field: objective (or $ for all the text), or a section")
	default:
		selector, err := selectorOf(field)
		if err != nil {
			r.Fail(entry.Get("field").Range, "%v", err)
		}
		c.selector = selector
		c.field, c.subject = field, subjectOf(field)
	}
}

func subjectOf(field string) string {
	switch field {
	case allText:
		return "the text"
	case projectPath:
		return "the file's path"
	}
	return field
}

func (c *condition) readPatterns(r *config.Reader, entry *tree.Node) {
	if node := r.Text(entry.Get("match")); node != nil {
		c.match = compile(r, node)
	}
	for _, node := range r.Texts(entry.Get("forbid")) {
		if node.Kind == tree.Bool {
			c.banned = strings.EqualFold(node.Text, "true")
		} else if pattern := compile(r, node); pattern != nil {
			c.forbid = append(c.forbid, pattern)
		}
	}
	for _, node := range r.Texts(entry.Get("one_of")) {
		c.oneOf = append(c.oneOf, node.Text)
	}
}

func compile(r *config.Reader, node *tree.Node) *regexp.Regexp {
	pattern, err := regexp.Compile(node.Text)
	if err != nil {
		r.Fail(node.Range, "this is not a valid pattern (RE2 syntax): %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	} else if node.Text == "" {
		r.Fail(node.Range, "an empty pattern matches everything; write one, or remove the key")
	}
	return pattern
}

func (c *condition) readLimits(r *config.Reader, entry *tree.Node) {
	c.minItems = c.readLimit(r, entry.Get("min_items"))
	c.maxItems = c.readLimit(r, entry.Get("max_items"))
	if c.maxItems != noLimit && c.minItems > c.maxItems {
		r.Fail(entry.Get("min_items").Range, "min_items is more than max_items, so no list could pass")
	}
}

func (c *condition) readLimit(r *config.Reader, node *tree.Node) int {
	if r.Text(node) == nil {
		return noLimit
	}
	limit, err := strconv.Atoi(node.Text)
	if err != nil || limit < 0 {
		r.Fail(node.Range, "%s takes a whole number of 0 or more, not %q", node.Key, node.Text)
		return noLimit
	}
	if isSingle(c.field) {
		r.Fail(node.KeyRange, "%s counts the entries of a list, such as next_steps, and %s is a single value", node.Key, c.subject)
	}
	return limit
}

func (c *condition) describe() string { return c.subject + " " + prose.List(c.demands(), "and") }

func (c *condition) demands() (demands []string) {
	if c.required {
		demands = append(demands, "is there")
	}
	if c.banned {
		demands = append(demands, "is not there")
	}
	if c.match != nil {
		demands = append(demands, "matches `"+c.match.String()+"`")
	}
	for _, pattern := range c.forbid {
		demands = append(demands, "does not match `"+pattern.String()+"`")
	}
	if len(c.oneOf) > 0 {
		demands = append(demands, "is "+prose.List(c.oneOf, "or"))
	}
	if c.minItems > 0 {
		demands = append(demands, "has at least "+prose.Count(c.minItems, "entry"))
	}
	if c.maxItems != noLimit {
		demands = append(demands, "has at most "+prose.Count(c.maxItems, "entry"))
	}
	return demands
}
