package declared

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// reporter takes a fault. A nil node stands for the whole document, and the fix may be empty.
type reporter func(node *tree.Node, message string, fix []tree.Edit)

// entry is a selected value. A reference is its label together with its path or URL, as it is in a line of Markdown.
type entry struct {
	handoff.Value
	// parts is empty where the value is missing.
	parts []handoff.Value
}

func (e entry) missing() bool { return len(e.parts) == 0 }

func (d *rule) check(input custom.Input) (found []custom.Diagnostic, _ error) {
	for _, guard := range d.when {
		if !guard.holds(input.Document) {
			return nil, nil
		}
	}
	d.reportFaults(input.Document, func(node *tree.Node, fallback string, fix []tree.Edit) {
		found = append(found, custom.Diagnostic{Node: node, Message: cmp.Or(d.message, fallback), Fix: fix})
	})
	return found, nil
}

func (d *rule) reportFaults(document custom.Document, fault reporter) {
	c := d.demand
	entries := c.entriesOf(document)
	for _, e := range entries {
		if message := c.faultOf(e, document.Handoff); message != "" {
			fault(e.Node, message, nil)
			continue
		}
		for _, part := range e.parts {
			d.reportForbidden(document.File, part, fault)
		}
	}
	// A missing section has no items to count, and a missing list that is required has its finding.
	absent := !slices.ContainsFunc(entries, func(e entry) bool { return !e.missing() })
	if absent && (c.field == "" || c.required && len(entries) > 0) {
		return
	}
	if node, message := c.faultOfCount(entries); message != "" {
		fault(node, message, nil)
	}
}

// holds judges a condition under "when". There, one fitting entry of a list is enough: the text mentions the thing.
func (c *condition) holds(document custom.Document) bool {
	entries := c.entriesOf(document)
	present := slices.DeleteFunc(slices.Clone(entries), entry.missing)
	if c.banned {
		return len(present) == 0
	}
	_, miscounted := c.faultOfCount(entries)
	if miscounted != "" || slices.ContainsFunc(present, c.hasForbidden) {
		return false
	}
	needsValue := c.required || c.match != nil || len(c.oneOf) > 0
	return !needsValue || slices.ContainsFunc(present, func(e entry) bool { return c.faultOf(e, document.Handoff) == "" })
}

func (c *condition) entriesOf(document custom.Document) (entries []entry) {
	targets := targetsOf(strings.TrimSuffix(c.field, "[*]"), document.Handoff)
	blank := func(part handoff.Value) bool { return strings.TrimSpace(part.Text) == "" }
	for _, value := range c.selector(document) {
		parts := append([]handoff.Value{value}, targets[value.Node]...)
		entries = append(entries, entry{value, slices.DeleteFunc(parts, blank)})
	}
	return entries
}

// faultOf says what is wrong with an entry as a whole, or nothing.
func (c *condition) faultOf(e entry, model *handoff.Handoff) string {
	matches := func(part handoff.Value) bool { return c.match.MatchString(part.Text) }
	// A status has a spelling of its own in each dialect, and one in the model.
	allowed := func(part handoff.Value) bool {
		return slices.Contains(c.oneOf, part.Text) || part == model.StatusText && slices.Contains(c.oneOf, string(model.Status))
	}
	switch {
	case e.missing() && c.required:
		return c.subject + " is missing or empty; add it"
	case e.missing():
		return ""
	case c.banned:
		return c.subject + " is not allowed; remove it"
	case c.match != nil && !slices.ContainsFunc(e.parts, matches):
		return "write " + c.subject + " so that it matches " + c.match.String()
	case len(c.oneOf) > 0 && !slices.ContainsFunc(e.parts, allowed):
		return c.subject + " is " + prose.Quote(e.Text) + "; write " + prose.List(c.oneOf, "or")
	}
	return ""
}

// faultOfCount places a list that is too long at its first surplus entry, and one that is too short at its start.
func (c *condition) faultOfCount(entries []entry) (at *tree.Node, message string) {
	var counted []handoff.Value
	for _, e := range entries {
		if e.missing() {
			continue
		}
		if c.field == "" {
			counted = append(counted, itemsOf(e.Node)...)
		} else {
			counted = append(counted, e.Value)
		}
	}
	has := c.subject + " has " + prose.Count(len(counted), "entry")
	if c.maxItems != noLimit && len(counted) > c.maxItems {
		return counted[c.maxItems].Node, fmt.Sprintf("%s; keep at most %d", has, c.maxItems)
	}
	if len(counted) >= c.minItems {
		return nil, ""
	}
	if len(entries) > 0 {
		at = entries[0].Node
	}
	return at, fmt.Sprintf("%s; give at least %d", has, c.minItems)
}

func (c *condition) hasForbidden(e entry) bool {
	for _, pattern := range c.forbid {
		if slices.ContainsFunc(e.parts, func(part handoff.Value) bool { return pattern.MatchString(part.Text) }) {
			return true
		}
	}
	return false
}

func (d *rule) reportForbidden(file *tree.File, value handoff.Value, fault reporter) {
	for _, pattern := range d.demand.forbid {
		part := custom.Locate(file, value)
		for _, at := range pattern.FindAllStringSubmatchIndex(value.Text, -1) {
			if at[0] == at[1] {
				continue
			}
			found := handoff.Value{Text: value.Text[at[0]:at[1]], Node: part(at[0], at[1])}
			advice := "remove it"
			var fix []tree.Edit
			if d.replace != nil {
				replacement := string(pattern.ExpandString(nil, d.template, value.Text, at))
				fix = custom.Replace(file, found, replacement)
				if replacement != "" {
					advice = "write " + prose.Quote(replacement)
				}
			}
			fault(found.Node, prose.Quote(found.Text)+" is not allowed in "+d.demand.subject+"; "+advice, fix)
		}
	}
}
