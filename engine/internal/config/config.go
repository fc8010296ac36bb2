// Package config reads .handofflint.yaml and the files that it extends.
package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// The names that a project keeps its settings under.
const (
	FileName       = ".handofflint.yaml"
	Folder         = ".handofflint"
	DefaultScripts = Folder + "/rules"
)

// FileNames lists the names that a project's own configuration may have.
func FileNames() []string { return []string{FileName, ".handofflint.yml"} }

// IsFileName reports whether a name is among [FileNames].
func IsFileName(name string) bool { return slices.Contains(FileNames(), name) }

// Layer is one configuration file. A value that is not set is a nil node.
type Layer struct {
	Path string // absolute
	Name string // for messages
	File *tree.File
	// Dialects holds the names that the file may use.
	Dialects []string

	Preset, MaxAgeHours, Verify, Records *tree.Node
	Baseline, FailOn                     *tree.Node
	Include, Exclude                     []*tree.Node
	Locked                               []Lock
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

	// Lineage holds all that the file extends, the most basic first, and then the file itself.
	Lineage []*Layer
	bases   []base
	// checkout is nil for a local file.
	checkout *checkout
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
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(l.Path), name)
}

// Load reads a file and all that it extends, the most basic first. The names are those of the dialects that it may speak of.
func Load(sources *workspace.Sources, path string, dialects []string) ([]*Layer, error) {
	l := loader{sources: sources, dialects: dialects, done: map[string]*Layer{}}
	top, err := l.load(origin{path: path}, nil, blameFile(sources, path))
	if err != nil {
		return nil, err
	}
	return top.Lineage, nil
}

// blameFile is the blame for a file that no other one names: its error starts with its own name.
func blameFile(sources *workspace.Sources, path string) func(error) error {
	return func(err error) error { return fmt.Errorf("%s: %w", sources.Short(path), err) }
}

type loader struct {
	sources  *workspace.Sources
	dialects []string
	done     map[string]*Layer
}

// load reads a file after those that it extends. Blame says who named the file, should it be unreadable.
func (l *loader) load(at origin, trail []string, blame func(error) error) (*Layer, error) {
	identity := workspace.Real(at.path)
	if slices.Contains(trail, identity) {
		return nil, blame(errors.New("this makes a cycle of extends; remove one link of it"))
	}
	if known := l.done[identity]; known != nil {
		return known, nil
	}
	layer, err := open(l.sources, at, blame)
	if err != nil {
		return nil, err
	}
	for _, entry := range layer.bases {
		if err := l.extend(layer, entry, append(trail, identity)); err != nil {
			return nil, err
		}
	}
	layer.Lineage = append(layer.Lineage, layer)
	layer.Dialects = l.dialects
	l.done[identity] = layer
	return layer, layer.read()
}

func (l *loader) extend(layer *Layer, entry base, trail []string) error {
	blame := func(err error) error { return layer.cannotExtend(entry, err) }
	at, err := layer.locate(entry)
	if err != nil {
		return blame(err)
	}
	extended, err := l.load(at, trail, blame)
	if err != nil {
		return err
	}
	for _, ancestor := range extended.Lineage {
		if !slices.Contains(layer.Lineage, ancestor) {
			layer.Lineage = append(layer.Lineage, ancestor)
		}
	}
	return nil
}
