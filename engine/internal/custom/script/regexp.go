package script

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/tree"
)

// predeclared holds all that a script gets besides the language.
var predeclared = sync.OnceValue(func() starlark.StringDict {
	return starlark.StringDict{"re": newObject("re", nil, handoff.Value{}, attributes{
		"search":    searcher("search", "%s", (*search).first),
		"match":     searcher("match", `\A(?:%s)`, (*search).first),
		"fullmatch": searcher("fullmatch", `\A(?:%s)\z`, (*search).first),
		"finditer":  searcher("finditer", "%s", (*search).all),
		"findall":   searcher("findall", "%s", (*search).texts),
		"split":     searcher("split", "%s", (*search).split),
		"sub":       constant(starlark.NewBuiltin("sub", substitute)),
		"escape":    constant(starlark.NewBuiltin("escape", escape)),
	})}
})

// patterns saves compiling a pattern anew for each document.
var patterns struct {
	sync.Mutex
	compiled map[string]*regexp.Regexp
}

func compile(pattern string) (*regexp.Regexp, error) {
	const capacity = 1000 // a script may build its patterns from documents
	patterns.Lock()
	defer patterns.Unlock()
	if known := patterns.compiled[pattern]; known != nil {
		return known, nil
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("not a valid pattern (RE2 syntax): %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if patterns.compiled == nil || len(patterns.compiled) >= capacity {
		patterns.compiled = map[string]*regexp.Regexp{}
	}
	patterns.compiled[pattern] = compiled
	return compiled, nil
}

// search is a pattern and the text to look in.
type search struct {
	pattern *regexp.Regexp
	text    string
	// call and part are nil for a plain string, which has no place in the document.
	call *call
	part func(start, end int) *tree.Node
}

// Unpack takes a string, or anything with a place.
func (s *search) Unpack(subject starlark.Value) error {
	switch subject := subject.(type) {
	case starlark.String:
		s.text = string(subject)
		return nil
	case placed:
		c, value := subject.place()
		s.text = value.Text
		if value.Node != nil {
			s.call, s.part = c, custom.Locate(c.File, value)
		}
		return nil
	}
	return fmt.Errorf("got %s, want a string, a value, a node or doc", subject.Type())
}

func searcher(name, form string, result func(*search) starlark.Value) func() (starlark.Value, error) {
	call := func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var pattern string
		var s search
		err := starlark.UnpackArgs(name, args, named, "pattern", &pattern, "text", &s)
		if err == nil {
			_, err = compile(pattern) // a fault is shown in the pattern as it was written
		}
		if err == nil {
			s.pattern, err = compile(fmt.Sprintf(form, pattern))
		}
		if err != nil {
			return nil, err
		}
		return result(&s), nil
	}
	return constant(starlark.NewBuiltin(name, call))
}

func (s *search) first() starlark.Value { return s.match(s.pattern.FindStringSubmatchIndex(s.text)) }

func (s *search) all() starlark.Value {
	return listOf(s.pattern.FindAllStringSubmatchIndex(s.text, -1), s.match)
}

// texts follows Python: it gives the whole matches, the one group, or tuples of several.
func (s *search) texts() starlark.Value {
	return listOf(s.pattern.FindAllStringSubmatch(s.text, -1), func(texts []string) starlark.Value {
		if len(texts) <= 2 {
			return starlark.String(texts[len(texts)-1])
		}
		var groups starlark.Tuple
		for _, text := range texts[1:] {
			groups = append(groups, starlark.String(text))
		}
		return groups
	})
}

func (s *search) split() starlark.Value {
	return listOf(s.pattern.Split(s.text, -1), func(text string) starlark.Value { return starlark.String(text) })
}

func (s *search) match(at []int) starlark.Value {
	if at == nil {
		return starlark.None
	}
	value := handoff.Value{Text: s.text[at[0]:at[1]]}
	if s.part != nil {
		value.Node = s.part(at[0], at[1])
	}
	group := func(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var which starlark.Value = starlark.MakeInt(0)
		if err := starlark.UnpackPositionalArgs(builtin.Name(), args, named, 0, &which); err != nil {
			return nil, err
		}
		i, err := starlark.AsInt32(which)
		if name, ok := starlark.AsString(which); ok {
			i, err = s.pattern.SubexpIndex(name), nil
		}
		switch {
		case err != nil || i < 0 || i > s.pattern.NumSubexp():
			return nil, fmt.Errorf("group: the pattern has no group %s", which)
		case at[2*i] < 0:
			return starlark.None, nil
		}
		return starlark.String(s.text[at[2*i]:at[2*i+1]]), nil
	}
	return newObject("match", s.call, value, attributes{
		"text":  constant(starlark.String(value.Text)),
		"node":  constant(s.call.node(value.Node)),
		"group": constant(starlark.NewBuiltin("group", group)),
	})
}

func substitute(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var pattern, replacement string
	var s search
	if err := starlark.UnpackArgs(builtin.Name(), args, named, "pattern", &pattern, "replacement", &replacement, "text", &s); err != nil {
		return nil, err
	}
	compiled, err := compile(pattern)
	if err != nil {
		return nil, err
	}
	return starlark.String(compiled.ReplaceAllString(s.text, custom.Template(replacement))), nil
}

func escape(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var s search
	err := starlark.UnpackArgs(builtin.Name(), args, named, "text", &s)
	return starlark.String(regexp.QuoteMeta(s.text)), err
}
