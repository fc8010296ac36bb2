package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/label"
	"github.com/handofflint/handofflint/engine/prose"
)

// Header is what a script says about itself in its globals. What it leaves out is empty.
type Header struct {
	Summary, Why, Severity string
	// Needs is NeedsAsOf or NeedsVerify.
	Needs    string
	Dialects []handoff.Dialect
	Options  []Option
	Tags     []string
	URL      string
}

// What a script can need.
const (
	NeedsAsOf   = "as_of"
	NeedsVerify = "verify"
)

// Option is a setting of a script.
type Option struct {
	Name, Doc string
	// Default is a string, a boolean, a whole number of 0 or more, or a list of strings.
	Default starlark.Value
}

// definition returns where a global is defined, or else the start of the file.
func (m *module) definition(name string) syntax.Position {
	for _, global := range m.syntax.Module.(*resolve.Module).Globals {
		if global.First.Name == name {
			return global.First.NamePos
		}
	}
	return syntax.MakePosition(&m.syntax.Path, 1, 1)
}

// headerReader keeps the first fault.
type headerReader struct {
	module  *module
	globals starlark.StringDict
	err     error
}

func (h *Header) readFrom(m *module, globals starlark.StringDict, dialects []string) error {
	r := &headerReader{module: m, globals: globals}
	text := func(name string, choices ...string) string { return r.text(name, globals[name], choices...) }
	h.Summary, h.Why = text("summary"), text("why")
	h.Severity, h.Needs = text("severity", "note", "warning", "error"), text("needs", NeedsAsOf, NeedsVerify)
	h.Dialects, h.Options = r.dialects(dialects), r.options()
	h.Tags, h.URL = r.tags(), r.url()
	for _, name := range globals.Keys() {
		_, isText := globals[name].(starlark.String)
		if isText && name == strings.ToLower(name) && name[0] != '_' {
			if meant, ok := config.Misspelt(name, []string{"summary", "severity", "dialects"}); ok && !globals.Has(meant) {
				r.fail(name, "means nothing to handofflint; did you mean %s? Start a name of your own with _", meant)
			}
		}
	}
	return r.err
}

func (r *headerReader) fail(name, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s %s", r.module.definition(name), name, fmt.Sprintf(format, args...))
	}
}

func (r *headerReader) text(name string, value starlark.Value, choices ...string) string {
	if value == nil {
		return ""
	}
	text, ok := starlark.AsString(value)
	if !ok {
		r.fail(name, "takes a string, not %s", value.Type())
	} else if len(choices) > 0 && !slices.Contains(choices, text) {
		r.fail(name, "takes %s, not %q", prose.List(choices, "or"), text)
	}
	return strings.TrimSpace(text)
}

func (r *headerReader) dialects(known []string) (dialects []handoff.Dialect) {
	list, ok := r.globals["dialects"].(starlark.Iterable)
	if !ok {
		if r.globals.Has("dialects") {
			r.fail("dialects", `takes a list, such as ["freeform"]`)
		}
		return nil
	}
	for name := range starlark.Elements(list) {
		dialects = append(dialects, handoff.Dialect(r.text("dialects", name, known...)))
		if r.err != nil {
			break
		}
	}
	return dialects
}

// tags and url pass over a value of another form. Scripts were free to use both names for their own ends, and must keep working.
func (r *headerReader) tags() (tags []string) {
	list, ok := r.globals["tags"].(starlark.Iterable)
	if !ok {
		return nil
	}
	for element := range starlark.Elements(list) {
		if name, _ := starlark.AsString(element); label.IsTag(name) {
			tags = append(tags, name)
		}
	}
	return tags
}

func (r *headerReader) url() string {
	if address, _ := starlark.AsString(r.globals["url"]); label.IsURL(address) {
		return address
	}
	return ""
}

func (r *headerReader) options() (options []Option) {
	const form = `takes a dict from names to defaults, such as {"limit": 3} or {"limit": (3, "What it limits.")}`
	dict, ok := r.globals["options"].(*starlark.Dict)
	if !ok {
		if r.globals.Has("options") {
			r.fail("options", form)
		}
		return nil
	}
	for name, value := range dict.Entries() {
		option := Option{Name: r.text("options", name)}
		if pair, ok := value.(starlark.Tuple); ok && len(pair) == 2 {
			value, option.Doc = pair[0], r.text("options", pair[1])
		}
		switch value := value.(type) {
		case starlark.String, starlark.Bool:
			option.Default = value
		case *starlark.List:
			if holdsOnlyStrings(value) {
				option.Default = value
			}
		case starlark.Int:
			if number, err := starlark.AsInt32(value); err == nil && number >= 0 {
				option.Default = value
			}
		}
		if option.Default == nil {
			r.fail("options", "gives %q a default that is no string, boolean, whole number of 0 or more, or list of strings", option.Name)
		} else if option.Name == "" || option.Name == "severity" || strings.Contains(option.Name, "=") {
			r.fail("options", "cannot have one called %q; give it another name", option.Name)
		}
		options = append(options, option)
	}
	return options
}

func holdsOnlyStrings(list *starlark.List) bool {
	for element := range list.Elements() {
		if _, ok := element.(starlark.String); !ok {
			return false
		}
	}
	return true
}
