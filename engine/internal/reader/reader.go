// Package reader takes a parsed file to its model: it stars out the secrets, finds the dialect, and lets that map the file.
package reader

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/reader/mask"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// Input is a parsed file, and where it lies.
type Input struct {
	View    *workspace.View
	Project *project.Project
	// Forced, if set, skips detection.
	Forced handoff.Dialect

	File           *tree.File
	Name, Absolute string
	// Concealed holds the secrets that a team's rules have found in the file.
	Concealed []mask.Part
}

// Result has no dialect for a file that could not be opened, and no model for one that could not be read.
type Result struct {
	Dialect *dialect.Dialect
	Model   *handoff.Handoff
	Leaks   mask.Leaks
}

// Read changes the file: it stars out its secrets, and may give it a fault or forgive one.
func Read(in Input) (result Result) {
	file := in.File
	secretNodes, secretTexts := in.secrets()
	result.Leaks = mask.Hide(file, secretNodes, in.Concealed)
	// A team's dialect must not take the whole run down with it.
	defer func() {
		if cause := recover(); cause != nil {
			file.Fault = &tree.Fault{Message: fmt.Sprintf("a dialect failed on this file: %v", cause)}
			result.Model = nil
		}
	}()
	source := in.source()
	result.Dialect = in.Project.Dialects.Find(in.Forced)
	if result.Dialect == nil && file.Syntax != "" {
		result.Dialect = detect(in.Project.Dialects, source)
	}
	if file.Root == nil {
		return result
	}
	if !result.Dialect.Tolerant && refuseFaultyYAML(file) {
		return result
	}
	// A note with "title: Handoff: refunds" reads as it was meant, and no program waits for its frontmatter.
	if result.Dialect.Tolerant && file.Frontmatter != nil && file.Fault != nil && file.Fault.OnlyColons {
		file.Fault = nil
	}
	source.Secret = secretTexts[result.Dialect.SecretKey]
	result.Model = result.Dialect.Read(source)
	return result
}

func detect(list project.Dialects, source dialect.Source) *dialect.Dialect {
	for _, candidate := range slices.Backward(list) {
		if candidate.Recognize(source) {
			return candidate
		}
	}
	return nil
}

// refuseFaultyYAML reports whether a file is YAML that is not one sound document.
func refuseFaultyYAML(file *tree.File) bool {
	if file.Syntax != tree.YAML {
		return false
	}
	if file.Fault == nil && file.Documents > 1 {
		file.Fault = &tree.Fault{Message: "the file holds several YAML documents, but its dialect is one object; keep one"}
	}
	return file.Fault != nil
}

// secrets returns the nodes under the dialects' secret keys, and the text of each by its key.
func (in *Input) secrets() (nodes []*tree.Node, texts map[string]string) {
	texts = map[string]string{}
	for _, d := range in.Project.Dialects {
		node := in.File.Data().Get(d.SecretKey)
		if d.SecretKey == "" || node == nil {
			continue
		}
		nodes = append(nodes, node)
		if node.IsText() {
			texts[d.SecretKey] = node.Text
		}
	}
	return nodes, texts
}

func (in *Input) source() dialect.Source {
	return dialect.Source{
		File: in.File, Name: in.Name, Protocol: in.Project.Protocol,
		Beside: func(name string) string {
			return in.View.Parse(name, filepath.Join(filepath.Dir(in.Absolute), filepath.Base(name))).Text
		},
		Freeform: func() *handoff.Handoff { return freeform.Map(in.File, in.Project.Vocabulary) },
		Labelled: func() *handoff.Handoff { return freeform.MapLabelled(in.File, in.Project.Vocabulary) },
	}
}
