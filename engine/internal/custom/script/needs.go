package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/internal/custom"
)

// fact is an attribute of ctx that only some runs can fill.
type fact struct {
	name      string
	need      custom.Need
	isMissing func(custom.Input) bool
}

func facts() []fact {
	return []fact{
		{"as_of", custom.NeedsAsOf, func(input custom.Input) bool { return input.AsOf == nil }},
		{"age", custom.NeedsAsOf, func(custom.Input) bool { return false }}, // it is zero, never None
		{"currency", custom.NeedsVerify, func(input custom.Input) bool { return input.Currency == nil }},
		{"repository", custom.NeedsVerify, func(input custom.Input) bool { return input.Repository == nil }},
		{"verification", custom.NeedsVerify, func(input custom.Input) bool { return input.Verification == nil }},
	}
}

// undeclared returns the facts that the script reads without needing them. That is no mistake in itself, as it may test for None.
func (s *script) undeclared() []fact {
	return slices.DeleteFunc(facts(), func(f fact) bool { return f.need == s.Needs || !s.module.reads(f.name) })
}

// reads reports whether the file, or a helper of it, names an attribute.
func (m *module) reads(attribute string) (found bool) {
	syntax.Walk(m.syntax, func(node syntax.Node) bool {
		dot, isDot := node.(*syntax.DotExpr)
		found = found || isDot && dot.Name.Name == attribute
		return !found
	})
	return found || slices.ContainsFunc(slices.Collect(maps.Values(m.helpers)), func(helper *module) bool { return helper.reads(attribute) })
}

func (f fact) advice() string {
	return fmt.Sprintf("the script reads ctx.%s without needs = %q, so it also runs where that is not known; add that line", f.name, f.need)
}

// explainNone adds the likely cause to a failure on None.
func (s *script) explainNone(err error, input custom.Input) error {
	if err == nil || !strings.Contains(err.Error(), "NoneType") {
		return err
	}
	// Only the handoff's values have these two attributes.
	isValue := strings.Contains(err.Error(), "no .text ") || strings.Contains(err.Error(), "no .node ")
	for _, f := range s.undeclared() {
		if f.isMissing(input) && !isValue {
			return fmt.Errorf("%w; %s", err, f.advice())
		}
	}
	return fmt.Errorf("%w; a value that the handoff does not state is None, so test it first", err)
}
