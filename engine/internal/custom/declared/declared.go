// Package declared reads and runs the rules under "custom" in the configuration.
package declared

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// rule is what a declared rule checks.
type rule struct {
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

// Read reads one entry of a layer's Custom. The names are those of the dialects that it may speak of.
func Read(layer *config.Layer, entry *tree.Node, dialects []string) (*custom.Rule, error) {
	r := &config.Reader{Layer: layer}
	r.Members(entry, Keys()...)
	read := &custom.Rule{Why: textOf(r, entry, "why")}
	read.URL = textOf(r, entry, "url")
	read.Severity, _ = config.ParseSeverity(textOf(r, entry, "severity", "note", "warning", "error")) // none gives the default
	if code := r.Text(entry.Get("code")); code != nil {
		read.Code, read.Blame = code.Text, func(err error) error { return layer.Errorf(code.Range, "%v", err) }
	} else {
		r.Fail(entry.Range, "a declared rule needs a code, such as code: acme_ticket")
	}
	for _, dialect := range r.Texts(entry.Get("dialects"), dialects...) {
		read.Dialects = append(read.Dialects, handoff.Dialect(dialect.Text))
	}
	for _, tag := range r.Texts(entry.Get("tags")) {
		read.Tags = append(read.Tags, tag.Text)
	}
	rule := readRule(r, entry)
	demanded := rule.describe()
	read.Summary = cmp.Or(textOf(r, entry, "summary"), rule.message, demanded)
	if read.Summary != demanded {
		read.Why = strings.TrimSpace(read.Why + "\n\n" + demanded + ".")
	}
	read.Start = func(context.Context) custom.Check { return rule.check }
	return read, r.Err
}

func readRule(r *config.Reader, entry *tree.Node) *rule {
	rule := &rule{message: textOf(r, entry, "message"), demand: readCondition(r, entry)}
	if len(rule.demand.demands()) == 0 {
		r.Fail(entry.Range, "this rule could never report; add required: true, match, forbid, one_of, min_items or max_items")
	}
	for _, guard := range r.List(entry.Get("when")) {
		rule.when = append(rule.when, readGuard(r, guard))
	}
	rule.readReplace(r, entry.Get("replace"))

	return rule
}

func textOf(r *config.Reader, entry *tree.Node, key string, choices ...string) string {
	if node := r.Text(entry.Get(key), choices...); node != nil {
		return strings.TrimSpace(node.Text)
	}
	return ""
}

func (d *rule) readReplace(r *config.Reader, node *tree.Node) {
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
	d.template = custom.Template(node.Text)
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

func (d *rule) describe() string {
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
