// Package declared reads and runs the rules under "custom" in the configuration.
package declared

import (
	"cmp"
	"regexp"
	"strconv"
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

	message string
	demand  *condition
	// when holds the conditions that a document must all meet for the rule to apply.
	when []*condition
	// replace is nil unless the rule offers a fix for what it forbids.
	replace *tree.Node
	// template is its text in the notation of package regexp.
	template string
}

// Keys lists the keys of a declared rule.
func Keys() []string {
	return append(conditionKeys(), "code", "when", "replace", "message", "severity", "summary", "why", "dialects", "tags", "url")
}

// Read reads one entry of a layer's Custom.
func Read(layer *config.Layer, entry *tree.Node) (*Rule, error) {
	r := &config.Reader{Layer: layer}
	r.Members(entry, Keys()...)
	rule := &Rule{
		Layer: layer, Code: r.Text(entry.Get("code")), Severity: textOf(r, entry, "severity", "note", "warning", "error"),
		message: textOf(r, entry, "message"), URL: textOf(r, entry, "url"),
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
	rule.demand = readCondition(r, entry)
	if len(rule.demand.demands()) == 0 {
		r.Fail(entry.Range, "this rule could never report; add required: true, match, forbid, one_of, min_items or max_items")
	}
	for _, guard := range r.List(entry.Get("when")) {
		rule.when = append(rule.when, readGuard(r, guard))
	}
	rule.readReplace(r, entry.Get("replace"))

	demanded := rule.describe()
	rule.Summary = cmp.Or(textOf(r, entry, "summary"), rule.message, demanded)
	rule.Why = textOf(r, entry, "why")
	if rule.Summary != demanded {
		rule.Why = strings.TrimSpace(rule.Why + "\n\n" + demanded + ".")
	}
	return rule, r.Err
}

func textOf(r *config.Reader, entry *tree.Node, key string, choices ...string) string {
	if node := r.Text(entry.Get(key), choices...); node != nil {
		return strings.TrimSpace(node.Text)
	}
	return ""
}

func (d *Rule) readReplace(r *config.Reader, node *tree.Node) {
	d.replace = r.Text(node)
	switch {
	case node == nil:
		return
	case d.replace == nil:
		r.Fail(node.KeyRange, `give replace the new text, or "" to remove what is forbidden`)
		return
	case len(d.demand.forbid) == 0:
		r.Fail(node.KeyRange, "replace needs a pattern under forbid, whose matches it replaces")
	case d.demand.field == projectPath:
		r.Fail(node.KeyRange, "a fix cannot rename a file; remove replace")
	}
	d.template = narrow.Template(node.Text)
	// An unknown group would be replaced by nothing, in silence.
	references := regexp.MustCompile(`\$\$|\$\{(\w+)\}|\$(\w+)`)
	for _, reference := range references.FindAllStringSubmatch(d.template, -1) {
		group := reference[1] + reference[2]
		for _, pattern := range d.demand.forbid {
			if group != "" && !hasGroup(pattern, group) {
				r.Fail(node.Range, "the pattern `%s` has no group %q; write ${1} for its first group, $$ for a dollar sign, or \\\\ for a backslash before a digit",
					pattern, group)
			}
		}
	}
}

func hasGroup(pattern *regexp.Regexp, group string) bool {
	if number, err := strconv.Atoi(group); err == nil {
		return number <= pattern.NumSubexp()
	}
	return pattern.SubexpIndex(group) >= 0
}

func (d *Rule) describe() string {
	description := "Demands that " + d.demand.describe()
	var guards []string
	for _, guard := range d.when {
		guards = append(guards, guard.describe())
	}
	if len(guards) > 0 {
		description += ", when " + prose.List(guards, "and")
	}
	return description
}
