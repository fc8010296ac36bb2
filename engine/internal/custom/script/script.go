// Package script loads and runs rules written in Starlark.
package script

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

const extension = ".star"

// script is one rule. It is safe for concurrent use.
type script struct {
	custom.Rule
	module *module
	check  *starlark.Function
	// failure is why the file's top level did not run to its end.
	failure error
}

// Load returns the rules in a folder; one that is not there has none. The names are those of the dialects that a script may speak of.
func Load(sources *workspace.Sources, path string, dialects []string) ([]*custom.Rule, error) {
	entries, err := sources.List(path)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the rule scripts: %w", sources.Short(path), err)
	}
	f := &folder{path: path, sources: sources, modules: map[string]*module{}}
	var rules []*custom.Rule
	for _, entry := range entries {
		code, isScript := strings.CutSuffix(entry.Name, extension)
		if !isScript || entry.Name[0] == '_' || entry.Name[0] == '.' {
			continue
		}
		m, err := f.compile(entry.Name, nil)
		if err != nil {
			return nil, err
		}
		s := &script{module: m}
		s.Code, s.Start = code, s.start
		s.Blame = func(err error) error {
			return errorAt(syntax.MakePosition(&m.syntax.Path, 1, 1), "%v (a script's name is its code)", err)
		}
		if err := s.define(dialects); err != nil {
			return nil, err
		}
		rules = append(rules, &s.Rule)
	}
	return rules, nil
}

type folder struct {
	path    string
	sources *workspace.Sources
	modules map[string]*module
}

// module is a compiled file, and the helpers that it loads.
type module struct {
	syntax  *syntax.File
	program *starlark.Program
	helpers map[string]*module
}

func (f *folder) compile(name string, trail []string) (*module, error) {
	if known := f.modules[name]; known != nil {
		return known, nil
	}
	path := filepath.Join(f.path, name)
	source, err := f.sources.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.sources.Short(path), err)
	}
	source = strings.TrimPrefix(source, "\uFEFF")
	m := &module{helpers: map[string]*module{}}
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}
	m.syntax, m.program, err = starlark.SourceProgramOptions(dialect, f.sources.Short(path), source, predeclared().Has)
	if err != nil {
		return nil, compileError(err)
	}
	trail = append(trail, name)
	for i := range m.program.NumLoads() {
		written, at := m.program.Load(i)
		helper := strings.TrimPrefix(written, "./")
		switch {
		case !strings.HasPrefix(helper, "_") || !strings.HasSuffix(helper, extension) || strings.ContainsAny(helper, `/\`):
			return nil, errorAt(at, "cannot load %q: load reaches only files named _*.star in the same folder", written)
		case slices.Contains(trail, helper):
			return nil, errorAt(at, "loading %q makes a cycle; remove one link of it", written)
		}
		m.helpers[written], err = f.compile(helper, trail)
		if err != nil {
			return nil, errorAt(at, "cannot load %q: %v", written, err)
		}
	}
	f.modules[name] = m
	return m, nil
}

// execute runs the file's top level. After a failure it still returns what was defined by then.
func (m *module) execute(thread *starlark.Thread, done map[*module]starlark.StringDict) (starlark.StringDict, error) {
	if globals, ok := done[m]; ok {
		return globals, nil
	}
	outer := thread.Load
	defer func() { thread.Load = outer }()
	thread.Load = func(_ *starlark.Thread, name string) (starlark.StringDict, error) {
		return m.helpers[name].execute(thread, done)
	}
	globals, err := m.program.Init(thread, predeclared())
	globals.Freeze() // files are checked side by side, and none may leave a trace for the next
	done[m] = globals
	return globals, err
}

// define runs the file's top level, and reads what that says of the rule.
func (s *script) define(dialects []string) error {
	var globals starlark.StringDict
	execute := func(thread *starlark.Thread) (starlark.StringDict, error) {
		return s.module.execute(thread, map[*module]starlark.StringDict{})
	}
	globals, s.failure = supervise(context.Background(), s.module, syntax.MakePosition(&s.module.syntax.Path, 1, 1), execute)
	if err := s.readHeader(globals, dialects); err != nil || s.failure != nil {
		return err
	}
	if undeclared := s.undeclared(); len(undeclared) > 0 {
		s.Caveat = undeclared[0].advice()
	}
	s.check, _ = globals["check"].(*starlark.Function)
	if s.check == nil || s.check.NumParams() < 2 && !s.check.HasVarargs() {
		return errorAt(s.module.definition("check"), "a rule script must have def check(doc, ctx); the name of a helper file starts with _")
	}
	return nil
}
