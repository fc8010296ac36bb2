// Package config reads .handofflint.yaml and the files that it extends.
package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/input"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// The names that a project keeps its settings under.
const (
	FileName       = ".handofflint.yaml"
	Folder         = ".handofflint"
	DefaultScripts = Folder + "/rules"
)

// Layer is one configuration file. A value that is not set is a nil node.
type Layer struct {
	Path string // absolute
	Name string // for messages
	File *tree.File

	Preset, MaxAgeHours, Verify, Records *tree.Node
	Include, Exclude, Locked             []*tree.Node
	Rules                                []RuleSetting
	Overrides                            []Override
	Vocabulary                           map[string][]string
	Roles                                []Role
	Providers                            []*tree.Node // each keyed by the provider's name
	// Scripts holds the folders that are named; NamesScripts is false where the default applies.
	Scripts      []*tree.Node
	NamesScripts bool
	// Custom holds the declared rules, still to be checked.
	Custom []*tree.Node
}

// RuleSetting is an entry under rules. Its node's key is the code.
type RuleSetting struct {
	Node     *tree.Node
	Severity *tree.Node
	Options  []*tree.Node
}

// Override changes the settings for some files, or some places in them.
type Override struct {
	Files, Locations []*tree.Node
	Rules            []RuleSetting
	Dialect          handoff.Dialect
}

// Role adds a role to the routed protocol, or adds to one. Its node's key is the name.
type Role struct {
	Node                                    *tree.Node
	Like, Implementer                       *tree.Node
	RoutesTo, From, Statuses, Closes, Takes []*tree.Node
}

// Position returns "file:line:column" for a node's key, or for its value.
func (l *Layer) Position(at tree.Range) string {
	position := l.File.Position(at.Start)
	return fmt.Sprintf("%s:%d:%d", l.Name, position.Line, position.Column)
}

// Errorf returns an error that starts with the position.
func (l *Layer) Errorf(at tree.Range, format string, args ...any) error {
	return errors.New(l.Position(at) + ": " + secret.Redact(fmt.Sprintf(format, args...)))
}

// Resolve returns the absolute form of a path that the file names.
func (l *Layer) Resolve(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(l.Path), name)
}

// Nearest returns the configuration file that governs an absolute folder, or nothing.
func Nearest(folder string) string {
	for {
		if Exists(filepath.Join(folder, FileName)) {
			return filepath.Join(folder, FileName)
		}
		if IsTop(folder) {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// IsTop reports a folder above which no configuration is looked for.
func IsTop(folder string) bool {
	return folder == filepath.Dir(folder) || Exists(filepath.Join(folder, ".git"))
}

// Exists reports whether there is anything at a path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Load reads a file and all that it extends, the most basic first. Display gives a path's name for messages.
func Load(path string, display func(string) string) ([]*Layer, error) {
	l := loader{display: display}
	err := l.load(path, nil, func(err error) error { return fmt.Errorf("%s: %w", display(path), err) })
	return l.layers, err
}

type loader struct {
	display func(string) string
	layers  []*Layer
	done    []string
}

func (l *loader) load(path string, trail []string, blame func(error) error) error {
	layer := &Layer{Path: path, Name: l.display(path)}
	identity, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil:
		return blame(input.Explain(err))
	case slices.Contains(trail, identity):
		return blame(errors.New("this makes a cycle of extends; remove one link of it"))
	case slices.Contains(l.done, identity):
		return nil
	}
	if err := input.Read(identity, tree.MaxBytes, func(data []byte) { layer.File = tree.Parse(FileName, data) }); err != nil {
		return blame(err)
	}
	extends, err := layer.read()
	if err != nil {
		return err
	}
	for _, base := range extends {
		blame := func(err error) error { return layer.Errorf(base.Range, "cannot extend %q: %v", base.Text, err) }
		if err := l.load(layer.Resolve(base.Text), append(trail, identity), blame); err != nil {
			return err
		}
	}
	l.layers, l.done = append(l.layers, layer), append(l.done, identity)
	return nil
}
