package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/reader"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Linter checks handoffs. It is safe for concurrent use, and may be kept for as long as a program
// runs: each call sees the repository as it is then, and reads a configuration or script again if it has changed.
type Linter struct {
	rules     registry
	dialects  reader.Dialects
	options   Options
	workspace *Workspace

	// plain is the profile of a folder that no configuration governs.
	plain *profile
	cache workspace.Cache[*profile]
}

// NewLinter returns a linter that runs the given rules.
func NewLinter(rules []*Rule, options Options) (*Linter, error) {
	dialects, err := reader.With(options.Dialects)
	if err != nil {
		return nil, err
	}
	if err := options.validate(dialects); err != nil {
		return nil, err
	}
	options.Rules = slices.SortedStableFunc(slices.Values(options.Rules), func(a, b RuleSetting) int {
		return groupsFirst(ruleName(a.Code), ruleName(b.Code))
	})
	l := &Linter{options: options, dialects: dialects, workspace: options.Workspace}
	l.rules, err = l.rules.with(dialects.Names(), withEngineRules(rules)...)
	if err != nil {
		return nil, err
	}
	if l.workspace == nil {
		l.workspace, err = NewWorkspace(".")
		if err != nil {
			return nil, err
		}
	}
	l.plain = l.profileOf(&project.Project{Root: l.workspace.Root()}, l.rules)
	if err := l.validateFixedProfile(); err != nil {
		return nil, err
	}
	return l, nil
}

// withEngineRules adds the rules for the engine's own codes, unless they are there.
func withEngineRules(rules []*Rule) []*Rule {
	for _, code := range [...]string{InputError, RuleError} {
		if !slices.ContainsFunc(rules, func(rule *Rule) bool { return rule != nil && rule.Code == code }) {
			rules = append(slices.Clip(rules), &Rule{Code: code, Summary: "The file could be checked"})
		}
	}
	return rules
}

// validateFixedProfile finds mistakes early where all files will have the same configuration.
func (l *Linter) validateFixedProfile() error {
	if l.options.FindConfig && l.options.ConfigFile == "" {
		return nil
	}
	r := l.newRun(context.Background())
	defer r.view.Close()
	fixed, err := r.profileFor(l.workspace.Root())
	if err != nil {
		return err
	}
	return l.options.validateCodes(fixed.rules)
}

// Workspace returns the workspace that the linter reads through.
func (l *Linter) Workspace() *Workspace { return l.workspace }

// Check checks files, searches folders, and reads standard input for "-". Without a path it
// searches the workspace. Its error is about options or configuration, never about a document.
func (l *Linter) Check(paths ...string) (*Report, error) {
	return l.CheckContext(context.Background(), paths...)
}

// CheckContext is like [Linter.Check]. When the context is done it stops, ends
// its git processes and scripts, and returns the context's error.
func (l *Linter) CheckContext(ctx context.Context, paths ...string) (*Report, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return l.checkWith(ctx, func(r *run) error { return r.addPaths(paths) })
}

// CheckBytes checks data as if it were saved as the named file, which need not exist.
func (l *Linter) CheckBytes(name string, data []byte) (*Report, error) {
	return l.CheckBytesContext(context.Background(), name, data)
}

// CheckBytesContext is like [Linter.CheckBytes], and stops as [Linter.CheckContext] does.
func (l *Linter) CheckBytesContext(ctx context.Context, name string, data []byte) (*Report, error) {
	return l.checkWith(ctx, func(r *run) error { return r.addText(name, data) })
}

func (l *Linter) checkWith(ctx context.Context, addFiles func(*run) error) (*Report, error) {
	r := l.newRun(ctx)
	defer r.view.Close()
	r.keepsGoing = l.options.KeepGoing
	if err := r.readPrevious(); err != nil {
		return nil, err
	}
	if err := addFiles(r); err != nil {
		return nil, err
	}
	report, err := r.checkAll()
	// A git process that was ended fails in its own words, which would hide the cause.
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return report, err
}

// Load reads one file, or standard input for "-", without checking it.
func (l *Linter) Load(path string) (*Document, error) {
	r := l.newRun(context.Background())
	if err := r.addFile(path); err != nil {
		return nil, err
	}
	return r.load(&r.search.Found[0]), nil
}

// LoadBytes reads data as the content of the named file, without checking it.
func (l *Linter) LoadBytes(name string, data []byte) (*Document, error) {
	r := l.newRun(context.Background())
	if err := r.addText(name, data); err != nil {
		return nil, err
	}
	return r.load(&r.search.Found[0]), nil
}

// Finds reports whether a search of the project would take a file.
// The project is the file's repository, or else the workspace.
func (l *Linter) Finds(path string) (bool, error) {
	r := l.newRun(context.Background())
	file, taken, err := r.search.Consider(asGiven(path))
	if !taken || err != nil {
		return false, err
	}
	document := r.load(&file)
	return file.Doubt.Settle(document.File, document.Dialect, document.Handoff).LeftOut == "", nil
}

// asGiven returns a path with "/" and without a leading "./".
func asGiven(path string) string {
	path = filepath.ToSlash(path)
	for strings.HasPrefix(path, "./") && len(path) > len("./") {
		path = strings.TrimLeft(path[len("./"):], "/")
	}
	return path
}
