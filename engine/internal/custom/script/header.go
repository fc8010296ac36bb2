package script

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/prose"
)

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

// readHeader reads what a script says about itself in its globals.
func (s *script) readHeader(globals starlark.StringDict, dialects []string) error {
	r := &headerReader{module: s.module, globals: globals}
	text := func(name string, choices ...string) string { return r.text(name, globals[name], choices...) }
	s.Summary, s.Why = cmp.Or(text("summary"), "The script "+s.Code+" finds no fault"), text("why")
	s.Severity, _ = config.ParseSeverity(text("severity", "note", "warning", "error")) // none gives the default
	s.Needs = custom.Need(text("needs", string(custom.NeedsAsOf), string(custom.NeedsVerify)))
	s.Dialects, s.Options = r.dialects(dialects), r.options()
	s.Tags, s.URL = r.tags(), r.url()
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
		r.err = errorAt(r.module.definition(name), "%s %s", name, fmt.Sprintf(format, args...))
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
		if name, _ := starlark.AsString(element); config.IsTag(name) {
			tags = append(tags, name)
		}
	}
	return tags
}

func (r *headerReader) url() string {
	if address, _ := starlark.AsString(r.globals["url"]); config.IsURL(address) {
		return address
	}
	return ""
}

func (r *headerReader) options() (options []config.Option) {
	const form = `takes a dict from names to defaults, such as {"limit": 3} or {"limit": (3, "What it limits.")}`
	dict, ok := r.globals["options"].(*starlark.Dict)
	if !ok {
		if r.globals.Has("options") {
			r.fail("options", form)
		}
		return nil
	}
	for name, value := range dict.Entries() {
		option := config.Option{Name: r.text("options", name)}
		if pair, ok := value.(starlark.Tuple); ok && len(pair) == 2 {
			value, option.Doc = pair[0], r.text("options", pair[1])
		}
		if !setDefault(&option, value) {
			r.fail("options", "gives %q a default that is no string, boolean, whole number of 0 or more, or list of strings", option.Name)
		} else if option.Name == "" || option.Name == "severity" || strings.Contains(option.Name, "=") {
			r.fail("options", "cannot have one called %q; give it another name", option.Name)
		}
		options = append(options, option)
	}
	return options
}

// setDefault also gives the option the kind of its default, and reports whether that is one.
func setDefault(option *config.Option, value starlark.Value) bool {
	switch value := value.(type) {
	case starlark.String:
		option.Kind, option.Default = config.TextOption, string(value)
	case starlark.Bool:
		option.Kind, option.Default = config.SwitchOption, strconv.FormatBool(bool(value))
	case starlark.Int:
		number, err := starlark.AsInt32(value)
		option.Kind, option.Default = config.NumberOption, strconv.Itoa(number)
		return err == nil && number >= 0
	case *starlark.List:
		var entries []string
		for element := range value.Elements() {
			if entry, ok := element.(starlark.String); ok {
				entries = append(entries, string(entry))
			}
		}
		option.Kind, option.Default = config.ListOption, config.FormatList(entries)
		return len(entries) == value.Len()
	default:
		return false
	}
	return true
}

// valueOf returns an option's text, which has been checked, as a value of its kind.
func valueOf(kind config.OptionKind, written string) starlark.Value {
	switch kind {
	case config.SwitchOption:
		on, _ := strconv.ParseBool(written)
		return starlark.Bool(on)
	case config.NumberOption:
		number, _ := strconv.Atoi(written)
		return starlark.MakeInt(number)
	case config.ListOption:
		entries, _ := config.ParseList(written)
		return listOf(entries, func(entry string) starlark.Value { return starlark.String(entry) })
	}
	return starlark.String(written)
}
