package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/tag"
)

// nameFault returns what a rule says of a file's path, if it has anything to say.
func (r *Rule) nameFault(path string) (Diagnostic, bool) {
	if r.CheckName == nil {
		return Diagnostic{}, false
	}
	message := r.CheckName(path)
	if message == "" {
		return Diagnostic{}, false
	}
	return Diagnostic{Message: message, Tags: []string{tag.Name}}, true
}

// watchName asks the watched rules about the path of an unreadable file. The file
// fails as it is, so their findings are excused; but the caller may be about to print its name.
func (c *check) watchName() {
	for _, rule := range c.profile.rules {
		if slices.ContainsFunc(c.run.options.Watch, rule.HasTag) {
			c.excuseName(rule)
		}
	}
}

func (c *check) excuseName(rule *Rule) {
	severity, _ := rule.Default(c.document.Dialect)
	excuse := func(fault Diagnostic) {
		c.excused = append(c.excused, found{Diagnostic: fault, code: rule.Code, severity: severity})
	}
	// A name that could not be checked is not taken for a harmless one.
	defer func() {
		if recover() != nil {
			excuse(Diagnostic{Message: "the rule panicked on the name of this file", Tags: []string{tag.Name}})
		}
	}()
	if fault, ok := rule.nameFault(c.document.Path); ok {
		excuse(fault)
	}
}
