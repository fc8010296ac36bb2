package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/config"
)

// Linter checks handoffs. It is safe for concurrent use, and reads each configuration once.
type Linter struct {
	rules   registry
	options Options
	workdir string
	base    *profile

	mutex    sync.Mutex
	profiles map[string]*profile
}

// NewLinter returns a linter that runs the given rules.
func NewLinter(rules []*Rule, options Options) (*Linter, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	for _, code := range [...]string{InputError, RuleError} {
		if !slices.ContainsFunc(rules, func(rule *Rule) bool { return rule != nil && rule.Code == code }) {
			rules = append(slices.Clip(rules), &Rule{Code: code, Summary: "The file could be checked"})
		}
	}
	l := &Linter{options: options, profiles: map[string]*profile{}}
	var err error
	if l.rules, err = l.rules.with(config.Dialects(), rules...); err != nil {
		return nil, err
	}
	if l.workdir, err = os.Getwd(); err != nil {
		return nil, fmt.Errorf("cannot tell the working folder: %w", err)
	}
	if options.ConfigFile != "" {
		file := l.absolute(options.ConfigFile)
		l.base, err = l.newProfile(filepath.Dir(file), file)
	} else {
		l.base = &profile{root: l.workdir, rules: l.rules}
		l.base.override(&l.options)
	}
	if err == nil && (!options.FindConfig || options.ConfigFile != "") {
		err = options.validateCodes(l.base.rules)
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Check checks files, searches folders, and reads standard input for "-". Without
// a path it searches the working folder. Its error is about options or configuration, never about a document.
func (l *Linter) Check(paths ...string) (*Report, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	r := &run{linter: l, arguments: len(paths)}
	defer r.close()
	for _, path := range paths {
		if err := r.add(path); err != nil {
			return nil, err
		}
	}
	return r.checkAll()
}

// CheckBytes checks data as the content of the named file, which need not exist.
func (l *Linter) CheckBytes(name string, data []byte) (*Report, error) {
	r := &run{linter: l}
	defer r.close()
	if err := r.addBytes(name, data, nil); err != nil {
		return nil, err
	}
	return r.checkAll()
}

// Load reads one file, or standard input for "-", without checking it.
func (l *Linter) Load(path string) (*Document, error) {
	r := &run{linter: l}
	if err := r.addFile(path); err != nil {
		return nil, err
	}
	return l.load(&r.targets[0]), nil
}

// LoadBytes reads data as the content of the named file, without checking it.
func (l *Linter) LoadBytes(name string, data []byte) (*Document, error) {
	r := &run{linter: l}
	if err := r.addBytes(name, data, nil); err != nil {
		return nil, err
	}
	return l.load(&r.targets[0]), nil
}

func (l *Linter) load(t *target) *Document {
	_, dialect := l.overridesFor(t)
	return t.load(dialect)
}

func (l *Linter) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if strings.Contains(path, "..") { // the way up starts from where the folder really is
		return filepath.Join(resolved(l.workdir), path)
	}
	return filepath.Join(l.workdir, path)
}

// display returns a short name for an absolute path.
func (l *Linter) display(absolute string) string {
	name, _ := relative(l.workdir, absolute)
	return name
}

// asGiven returns a path with "/" and without a leading "./".
func asGiven(path string) string {
	for path = filepath.ToSlash(path); strings.HasPrefix(path, "./") && len(path) > 2; {
		path = strings.TrimLeft(path[2:], "/")
	}
	return path
}
