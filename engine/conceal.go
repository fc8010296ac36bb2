package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/mask"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file hides what a team's rules tagged "secret" find, as the built-in scanner's finds are hidden.

// concealed is what such rules found in a document before it was starred out.
type concealed struct {
	parts []mask.Part
	// findings is keyed by code. A rule that has some does not run again, as it would see only asterisks.
	findings map[string][]found
	// textBefore is the text with only the scanner's finds starred out. Stored baselines may hold fingerprints of it.
	textBefore string
}

// screen runs the rules that find secrets, whether or not they are on, and returns the document without what they find.
func (r *run) screen(file *search.File, document *Document) *Document {
	if document.Handoff == nil {
		return document
	}
	c := &check{run: r, file: file, profile: r.profiles.byProject[file.Project], document: document, trying: true, screening: true}
	c.plan = r.planFor(c.profile, planKey{dialect: document.Dialect, overrides: r.overridesFor(file)})
	pass := c.newPass()
	for _, step := range c.plan.screening {
		pass.run(step)
	}
	return c.without(pass.found)
}

// without reads the document again, with the secrets among the findings starred out. If there are none, it returns the same one.
func (c *check) without(all []found) *Document {
	plain := c.document
	hidden := concealed{parts: slices.Clone(plain.concealed.parts), findings: map[string][]found{}}
	hidden.textBefore = cmp.Or(plain.concealed.textBefore, plain.File.Text)
	maps.Copy(hidden.findings, plain.concealed.findings)
	for _, f := range all {
		if !c.findsSecrets(f) || plain.concealed.findings[f.code] != nil {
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
		hidden.parts = append(hidden.parts, parts...)
		hidden.findings[f.code] = append(hidden.findings[f.code], f)
	}
	if len(hidden.parts) == len(plain.concealed.parts) {
		return plain
	}
	return c.run.readConcealing(c.file, tree.Parse(c.file.Path, plain.File.Apply()), plain.Dialect, hidden)
}

func (c *check) findsSecrets(f found) bool {
	return c.profile.rules.find(f.code).HasTag(tag.Secret) || slices.Contains(f.Tags, tag.Secret)
}

// replay reports a rule's concealed findings, and whether it has any.
func (p *Pass) replay(code string) bool {
	findings := p.Document.concealed.findings[code]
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
	file := search.File{Path: "text.md", Absolute: c.file.Absolute, Project: c.file.Project}
	return cmp.Or(c.run.read(&file, tree.Parse(file.Path, []byte(text)), "").File.Text, text)
}
