// Package format reads the dialects and the languages that a configuration declares.
package format

import (
	"path"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom/declared"
	"github.com/handofflint/handofflint/engine/internal/custom/schema"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"

	"github.com/bmatcuk/doublestar/v4"
)

// Base is the built-in dialect whose rules and defaults a declared one has.
const Base = handoff.DialectFreeform

// Dialect is an entry under dialects.
type Dialect struct {
	Name  handoff.Dialect
	Files []*tree.Node
	// Parts holds the absolute paths of its schemas and its template, which are no handoffs even if a glob fits them.
	Parts []string
	// Template is nil where there is none.
	Template *Template

	places   map[string][]declared.Place
	statuses map[string]handoff.Status
	schema   *schema.Schema
}

// Reader returns the dialect as the engine takes it. It recognises no file, as the globs decide that.
func (d *Dialect) Reader(vocabulary *freeform.Vocabulary) *dialect.Dialect {
	return &dialect.Dialect{
		Name:      d.Name,
		Recognize: func(dialect.Source) bool { return false },
		Map:       func(source dialect.Source) *handoff.Handoff { return d.read(source.File, vocabulary) },
	}
}

// FixtureReader is like Reader, but recognises a file by its name alone, since a fixture lies in another folder than the real files.
func (d *Dialect) FixtureReader(vocabulary *freeform.Vocabulary) *dialect.Dialect {
	reader := d.Reader(vocabulary)
	reader.Recognize = func(source dialect.Source) bool {
		return slices.ContainsFunc(d.Files, func(glob *tree.Node) bool {
			return doublestar.MatchUnvalidated(path.Base(glob.Text), source.Name)
		})
	}
	return reader
}

func (d *Dialect) read(file *tree.File, vocabulary *freeform.Vocabulary) *handoff.Handoff {
	layout := freeform.Layout{Places: map[string][]*tree.Node{}, Statuses: d.statuses}
	for field, places := range d.places {
		var nodes []*tree.Node
		for _, place := range places {
			nodes = append(nodes, place.Find(file)...)
		}
		layout.Places[field] = nodes
	}
	if strays := d.strayBlockers(file, layout); len(strays) > 0 {
		layout.Places[blockersField] = append(layout.Places[blockersField], strays...)
	}
	model := freeform.MapLayout(file, vocabulary, layout)
	model.Declared = &handoff.Declared{}
	// What is left of broken frontmatter would give faults that the writer never made.
	if d.schema != nil && file.Fault == nil {
		model.Declared.Schema = d.schema.Check(file)
	}
	if d.Template != nil && file.Syntax == tree.Markdown {
		model.Declared.Template = d.Template.check(file)
	}
	return model
}

const blockersField = "blockers"

var blockerLabels = prose.Named("label.blockers")

// strayBlockers returns the blockers that have another shape than their location expects. To lose one would pass blocked work.
func (d *Dialect) strayBlockers(file *tree.File, layout freeform.Layout) (strays []*tree.Node) {
	// What holds another field is something else, such as a job that has no blocker.
	holdsField := map[*tree.Node]bool{}
	for _, nodes := range layout.Places {
		for _, node := range nodes {
			for above := node; above != nil && !holdsField[above]; above = above.Parent {
				holdsField[above] = true
			}
		}
	}
	for _, place := range d.places[blockersField] {
		if blockerLabels.In(place.Key()) {
			continue // in "jobs[*].blocker", an entry without the key has none
		}
		for _, node := range place.Strays(file) {
			if !holdsField[node] {
				strays, holdsField[node] = append(strays, node), true
			}
		}
	}
	return strays
}
