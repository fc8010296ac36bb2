// Package declared reads and runs the rules under "custom" in the configuration.
package declared

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/narrow"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Rule is a declared rule. Severity is empty for the default.
type Rule struct {
	Layer                  *config.Layer
	Code                   *tree.Node
	Summary, Why, Severity string
	Dialects               []handoff.Dialect
	Tags                   []string
	URL                    string

	subject          string // how messages name what is selected
	selector         selector
	message          string
	required, banned bool
	match            *regexp.Regexp
	forbid           []*regexp.Regexp
	oneOf            []string
}

// Keys lists the keys of a declared rule.
func Keys() []string {
	return []string{"code", "field", "section", "required", "match", "forbid", "one_of", "message", "severity", "summary", "why", "dialects", "tags", "url"}
}

// Read reads one entry of a layer's Custom.
func Read(layer *config.Layer, entry *tree.Node) (*Rule, error) {
	r := &config.Reader{Layer: layer}
	r.Members(entry, Keys()...)
	text := func(key string, choices ...string) string {
		if node := r.Text(entry.Get(key), choices...); node != nil {
			return strings.TrimSpace(node.Text)
		}
		return ""
	}
	rule := &Rule{
		Layer: layer, Code: r.Text(entry.Get("code")), Severity: text("severity", "note", "warning", "error"),
		message: text("message"), required: text("required", "true", "false") == "true",
	}
	if rule.Code == nil {
		r.Fail(entry.Range, "a declared rule needs a code, such as code: acme_ticket")
	}
	for _, dialect := range r.Texts(entry.Get("dialects"), layer.Dialects...) {
		rule.Dialects = append(rule.Dialects, handoff.Dialect(dialect.Text))
	}
	for _, tag := range r.Texts(entry.Get("tags")) {
		rule.Tags = append(rule.Tags, tag.Text)
	}
	rule.URL = text("url")
	rule.readConditions(r, entry)
	switch field, section := text("field"), text("section"); {
	case field != "" && section != "":
		r.Fail(entry.Get("section").KeyRange, "a rule looks at a field or at a section; remove one of them")
	case section != "":
		rule.subject, rule.selector = "the section "+prose.Quote(section), sectionsTitled(section)
		rule.required = text("required") != "false" && !rule.banned
	case field == "":
		r.Fail(entry.Range, "say what the rule looks at: a field, such as field: objective (or $ for all the text), or a section")
	default:
		var err error
		if rule.selector, err = selectorOf(field); err != nil {
			r.Fail(entry.Get("field").Range, "%v", err)
		}
		if rule.subject = field; field == "$" {
			rule.subject = "the text"
		}
	}
	demands := rule.demands()
	if len(demands) == 0 {
		r.Fail(entry.Range, "this rule could never report; add required: true, match, forbid or one_of")
	} else if rule.required && rule.banned {
		r.Fail(entry.Get("forbid").KeyRange, "nothing can be both required and forbidden; remove one of them")
	}
	demanded := "Demands that " + rule.subject + " " + prose.List(demands, "and")
	rule.Summary = cmp.Or(text("summary"), rule.message, demanded)
	if rule.Why = text("why"); rule.Summary != demanded {
		rule.Why = strings.TrimSpace(rule.Why + "\n\n" + demanded + ".")
	}
	return rule, r.Err
}

func (d *Rule) readConditions(r *config.Reader, entry *tree.Node) {
	compile := func(node *tree.Node) *regexp.Regexp {
		pattern, err := regexp.Compile(node.Text)
		if err != nil {
			r.Fail(node.Range, "this is not a valid pattern (RE2 syntax): %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		} else if node.Text == "" {
			r.Fail(node.Range, "an empty pattern matches everything; write one, or remove the key")
		}
		return pattern
	}
	if node := r.Text(entry.Get("match")); node != nil {
		d.match = compile(node)
	}
	for _, node := range r.Texts(entry.Get("forbid")) {
		if node.Kind == tree.Bool {
			d.banned = strings.EqualFold(node.Text, "true")
		} else if pattern := compile(node); pattern != nil {
			d.forbid = append(d.forbid, pattern)
		}
	}
	for _, node := range r.Texts(entry.Get("one_of")) {
		d.oneOf = append(d.oneOf, node.Text)
	}
}

func (d *Rule) demands() (demands []string) {
	if d.required {
		demands = append(demands, "is there")
	}
	if d.banned {
		demands = append(demands, "is not there")
	}
	if d.match != nil {
		demands = append(demands, "matches `"+d.match.String()+"`")
	}
	for _, pattern := range d.forbid {
		demands = append(demands, "does not match `"+pattern.String()+"`")
	}
	if len(d.oneOf) > 0 {
		demands = append(demands, "is "+prose.List(d.oneOf, "or"))
	}
	return demands
}

// Check reports each fault of a document. A nil node stands for all of it.
func (d *Rule) Check(file *tree.File, model *handoff.Handoff, report func(*tree.Node, string)) {
	fault := func(node *tree.Node, fallback string) { report(node, cmp.Or(d.message, fallback)) }
	targets := targetsOf(d.subject, model)
	for _, value := range d.selector(file, model) {
		// A reference is its label together with its path or URL, as it is in a line of Markdown.
		parts := slices.DeleteFunc(append([]handoff.Value{value}, targets[value.Node]...), func(part handoff.Value) bool { return strings.TrimSpace(part.Text) == "" })
		matches := func(part handoff.Value) bool { return d.match.MatchString(part.Text) }
		// A status has a spelling of its own in each dialect, and one in the model.
		allowed := func(part handoff.Value) bool {
			return slices.Contains(d.oneOf, part.Text) || part == model.StatusText && slices.Contains(d.oneOf, string(model.Status))
		}
		switch {
		case len(parts) == 0:
			if d.required {
				fault(value.Node, d.subject+" is missing or empty; add it")
			}
		case d.banned:
			fault(value.Node, d.subject+" is not allowed; remove it")
		case d.match != nil && !slices.ContainsFunc(parts, matches):
			fault(value.Node, "write "+d.subject+" so that it matches "+d.match.String())
		case len(d.oneOf) > 0 && !slices.ContainsFunc(parts, allowed):
			fault(value.Node, d.subject+" is "+prose.Quote(value.Text)+"; write "+prose.List(d.oneOf, "or"))
		default:
			for _, part := range parts {
				d.reportForbidden(file, part, fault)
			}
		}
	}
}

func (d *Rule) reportForbidden(file *tree.File, value handoff.Value, fault func(*tree.Node, string)) {
	for _, pattern := range d.forbid {
		part := narrow.In(file, value)
		for _, at := range pattern.FindAllStringIndex(value.Text, -1) {
			if at[0] < at[1] {
				fault(part(at[0], at[1]), prose.Quote(value.Text[at[0]:at[1]])+" is not allowed in "+d.subject+"; remove it")
			}
		}
	}
}
