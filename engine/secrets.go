package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/reader/mask"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file hides what a team's rules tagged "secret" find, as the built-in scanner's finds are hidden.

// concealed is what such rules found in a document before it was starred out.
type concealed struct {
	parts []mask.Part
	// findings is keyed by code. A rule that has some does not run again, as it would see only asterisks.
	findings map[string][]graded
	// textBefore is the text with only the scanner's finds starred out.
	textBefore string
}

// screen runs the rules that find secrets, whether or not they are on, and returns the document without what they find.
func (r *run) screen(document *Document) *Document {
	searched := document
	// A file that cannot be parsed is still quoted where its fault is, so it is searched as plain text.
	if document.Handoff == nil && document.File.Text != "" {
		searched = r.readAsText(document.source, document.File.Text)
	}
	if searched.Handoff == nil {
		return document
	}
	c := r.newCheck(searched)
	c.screening = true
	pass := c.newPass()
	for _, planned := range c.plan.screening {
		_ = pass.run(planned) // it fails again in the check, where that is reported
	}
	return r.withoutSecrets(document, pass.found)
}

// withoutSecrets reads a document again, with the secrets among the findings starred out. If there are none, it returns the same one.
func (r *run) withoutSecrets(plain *Document, all []graded) *Document {
	hidden := concealed{parts: slices.Clip(plain.concealed.parts), findings: map[string][]graded{}}
	hidden.textBefore = cmp.Or(plain.concealed.textBefore, plain.File.Text)
	maps.Copy(hidden.findings, plain.concealed.findings)
	for _, f := range all {
		code, isSecret := f.planned.rule.Code, f.planned.rule.HasTag(tag.Secret) || slices.Contains(f.Tags, tag.Secret)
		if !isSecret || plain.concealed.findings[code] != nil {
			continue
		}
		parts := mask.PartsOf(f.Node)
		f.Message = mask.Unquote(f.Message, parts)
		writesSecret := func(edit tree.Edit) bool {
			return plain.File.Masked(edit.Range) || mask.Unquote(edit.Text, parts) != edit.Text
		}
		if slices.ContainsFunc(f.Fix, writesSecret) {
			f.Fix = nil
		}
		hidden.parts, hidden.findings[code] = append(hidden.parts, parts...), append(hidden.findings[code], f)
	}
	if len(hidden.parts) == len(plain.concealed.parts) {
		return plain
	}
	return r.read(plain.source, tree.Parse(plain.Path, plain.File.Apply()), plain.Dialect, hidden)
}

// replay reports the running rule's concealed findings, and whether it has any.
func (p *Pass) replay() bool {
	findings := p.Document.concealed.findings[p.planned.rule.Code]
	for _, f := range findings {
		diagnostic := f.Diagnostic
		diagnostic.Node = p.File.At(f.at)
		if f.Node.Parent == nil {
			diagnostic.Node = nil
		}
		p.Emit(diagnostic)
	}
	return len(findings) > 0
}

// screenText stars out what the rules find in a text from outside the document.
func (c *check) screenText(text string) string {
	if c.screening {
		return text
	}
	return cmp.Or(c.run.screen(c.run.readAsText(c.document.source, text)).File.Text, text)
}

// readAsText reads a text under the settings of a file.
func (r *run) readAsText(file find.File, text string) *Document {
	file.Path = "text.md"
	return r.read(file, tree.Parse(file.Path, []byte(text)), "", concealed{})
}
