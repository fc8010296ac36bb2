package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// Layer is one configuration file. Its single values are read from its tree, once they are checked.
type Layer struct {
	Path string // absolute
	Name string // for messages
	File *tree.File

	Vocabulary map[string][]string
	// Scripts holds the folders that are named, and Custom the declared rules, still to be checked.
	Scripts, Custom []*tree.Node

	// Include and exclude hold the globs under those keys.
	Include, exclude []*tree.Node
	locked           []lock
	rules            []ruleEntry
	overrides        []override

	// lineage holds all that the file extends, the most basic first, and then the file itself.
	lineage []*Layer
	bases   []base
	// checkout is nil for a local file.
	checkout *checkout
}

// ruleEntry is an entry under rules. Its node's key is the name.
type ruleEntry struct {
	Node     *tree.Node
	Severity *tree.Node
	Options  []*tree.Node
}

func (e ruleEntry) name() ruleName { return ruleName(e.Node.Key) }

// severity is zero for "on", and where the entry has only options.
func (e ruleEntry) severity() Severity {
	if e.Severity == nil {
		return 0
	}
	severity, _ := ParseSeverity(e.Severity.Text)
	return severity
}

// override changes the settings for some files, or some places in them.
type override struct {
	files, locations []*tree.Node
	rules            []ruleEntry
	dialect          *tree.Node
}

// Position returns "file:line:column" for a node's key, or for its value.
func (l *Layer) Position(at tree.Range) string {
	position := l.File.Position(at.Start)
	return fmt.Sprintf("%s:%d:%d", l.Name, position.Line, position.Column)
}

// Errorf returns a [Mistake] at the start of a range.
func (l *Layer) Errorf(at tree.Range, format string, args ...any) error {
	position := l.File.Position(at.Start)
	return &Mistake{File: l.Name, Line: position.Line, Column: position.Column, Message: secret.Redact(fmt.Sprintf(format, args...))}
}

// Resolve returns the absolute form of a path that the file names.
func (l *Layer) Resolve(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(l.Path), name)
}

// blameFile is the blame for a file that no other one names: its error starts with its own name.
func blameFile(sources *workspace.Sources, path string) func(error) error {
	return func(err error) error { return fmt.Errorf("%s: %w", sources.Short(path), err) }
}

type loader struct {
	sources *workspace.Sources
	done    map[string]*Layer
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
	layer.lineage = append(layer.lineage, layer)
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
	for _, ancestor := range extended.lineage {
		if !slices.Contains(layer.lineage, ancestor) {
			layer.lineage = append(layer.lineage, ancestor)
		}
	}
	return nil
}
