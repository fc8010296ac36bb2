// Package manifest tells whether a project has the package script, make target or just recipe that a command asks for.
// It reads the manifests, and runs nothing.
package manifest

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

// Runner is a kind of program that runs what a manifest names.
type Runner struct {
	// Noun is what it runs, for messages.
	Noun  string
	files string // the names of its manifests, separated by spaces
	parse func(text string) contents
}

// contents is what one file defines.
type contents struct {
	// patterns holds the names, in which "*" stands for any text.
	patterns []string
	includes []string
	// names takes the plain names out of patterns, so that each costs one look-up.
	names map[string]bool
}

// anything is the pattern of a manifest that may define more than it shows.
const anything = "*"

// Project reads a repository's manifests, each once.
type Project struct {
	repository *repo.Repository
	largest    int
	read       map[string]contents
	listed     map[*Runner][]string
	// unread says why a manifest is too large, or is one that the clone lacks.
	unread error
}

// NewProject returns a project of whose files none is read that has more than the given number of bytes.
func NewProject(repository *repo.Repository, largest int) *Project {
	return &Project{repository: repository, largest: largest, read: map[string]contents{}, listed: map[*Runner][]string{}}
}

// Lacks reports whether the call is sure to fail: there are manifests for it, and none can have its name.
func (p *Project) Lacks(call Call) (bool, error) {
	files, err := p.manifests(call.Runner)
	if err != nil {
		return false, err
	}
	if call.Folder != "" && call.Folder != "." {
		inFolder := within(call.Folder, slices.Clone(files))
		if len(inFolder) == 0 || !call.Inherited {
			files = inFolder
		}
	}
	for _, file := range files {
		if p.defines(call, file, path.Dir(file), map[string]bool{}) {
			return false, p.unread
		}
	}
	return len(files) > 0, nil
}

func (p *Project) manifests(runner *Runner) ([]string, error) {
	if files, known := p.listed[runner]; known {
		return files, nil
	}
	uncommitted, err := p.repository.Uncommitted()
	if err != nil {
		return nil, err
	}
	names := strings.Fields(runner.files)
	files := slices.DeleteFunc(uncommitted, func(file string) bool { return !slices.Contains(names, path.Base(file)) })
	for _, name := range names {
		tracked, err := p.repository.EndingIn(name)
		if err != nil {
			return nil, err
		}
		// The one at the root may be ignored, as a generated Makefile is.
		files = append(append(files, tracked...), name)
	}
	p.listed[runner] = slices.DeleteFunc(files, func(file string) bool { return !p.repository.Exists(file) })
	return p.listed[runner], nil
}

// within keeps the files in or under a folder, which may be given from any folder above it.
func within(folder string, files []string) []string {
	if !filepath.IsLocal(folder) {
		return nil
	}
	return slices.DeleteFunc(files, func(file string) bool { return !strings.Contains("/"+file, "/"+folder+"/") })
}

// defines reports whether a file, or one that it includes, may define the name. The program runs in the folder.
func (p *Project) defines(call Call, file, folder string, visited map[string]bool) bool {
	if visited[file] {
		return false
	}
	visited[file] = true
	found := p.contentsOf(file, call.Runner)
	if found.names[call.Name] || slices.ContainsFunc(found.patterns, func(pattern string) bool { return matches(pattern, call.Name) }) {
		return true
	}
	if call.Runner == &maker && p.hasBuiltInRule(path.Join(folder, call.Name)) {
		return true
	}
	// make looks for an included file from where it runs, and just from the file that names it.
	if call.Runner == &just {
		folder = path.Dir(file)
	}
	return slices.ContainsFunc(found.includes, func(include string) bool {
		return p.defines(call, moveTo(folder, include), folder, visited)
	})
}

func (p *Project) contentsOf(file string, runner *Runner) contents {
	found, known := p.read[file]
	if known {
		return found
	}
	found = contents{patterns: []string{anything}}
	text, err := p.repository.ReadFile(file, p.largest)
	if err == nil {
		found = runner.parse(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"))
	} else if errors.Is(err, repo.ErrUnanswered) {
		p.unread = err
	}
	found.names = map[string]bool{}
	found.patterns = slices.DeleteFunc(found.patterns, func(pattern string) bool {
		found.names[pattern] = true
		return !strings.ContainsAny(pattern, `*?[\`)
	})
	p.read[file] = found
	return found
}

// matches takes a malformed pattern to match, as that is the quiet answer.
func matches(pattern, name string) bool {
	matched, err := path.Match(pattern, name)
	return matched || err != nil
}
