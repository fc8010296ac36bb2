package format

import (
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom/declared"
	"github.com/handofflint/handofflint/engine/internal/custom/schema"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Keys lists the keys of a declared dialect.
func Keys() []string { return []string{"name", "files", "fields", "statuses", "schema", "template"} }

// states lists what a team's status can stand for.
var states = []string{
	string(handoff.Ready), string(handoff.InProgress), string(handoff.Blocked),
	string(handoff.Complete), string(handoff.Superseded), string(handoff.Cancelled),
}

// reader reads one layer of the project at root.
type reader struct {
	config.Reader
	sources *workspace.Sources
	root    string
}

// Dialects reads the dialects of all the layers. The names are those of the dialects that the program has.
func Dialects(sources *workspace.Sources, root string, layers []*config.Layer, builtIn []string) ([]*Dialect, error) {
	var all []*Dialect
	declaredAt := map[string]string{}
	for _, layer := range layers {
		r := &reader{Reader: config.Reader{Layer: layer}, sources: sources, root: root}
		for _, entry := range r.List(layer.File.Root.Get("dialects")) {
			r.Members(entry, Keys()...)
			name := r.name(entry, builtIn, declaredAt)
			all = append(all, r.dialect(name, entry))
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return all, nil
}

func (r *reader) name(entry *tree.Node, builtIn []string, declaredAt map[string]string) handoff.Dialect {
	node := r.Text(entry.Get("name"))
	if node == nil {
		r.Fail(entry.Range, "a dialect needs a name, such as name: acme")
		return ""
	}
	name := node.Text
	switch {
	case !config.IsTag(name):
		r.Fail(node.Range, "%q cannot be a dialect's name; use lower-case letters, digits, - and _, starting with a letter", name)
	case slices.Contains(builtIn, name):
		r.Fail(node.Range, "%s is the name of a built-in dialect; choose another", name)
	case declaredAt[name] != "":
		r.Fail(node.Range, "the dialect %s is already declared at %s; choose another name", name, declaredAt[name])
	}
	declaredAt[name] = r.Layer.Position(node.Range)
	return handoff.Dialect(name)
}

func (r *reader) dialect(name handoff.Dialect, entry *tree.Node) *Dialect {
	d := &Dialect{
		Name: name, Files: r.Globs(entry.Get("files")),
		places: r.places(entry.Get("fields")), statuses: r.statuses(entry.Get("statuses")),
	}
	if len(d.Files) == 0 {
		r.Fail(entry.Range, `a dialect needs files, such as files: ["*.shift.md"]`)
	}
	if named := r.Text(entry.Get("schema")); named != nil {
		r.readSchema(d, named)
	}
	if named := r.Text(entry.Get("template")); named != nil {
		r.readTemplate(d, named)
	}
	return d
}

func (r *reader) places(fields *tree.Node) map[string][]declared.Place {
	places := map[string][]declared.Place{}
	for _, field := range r.Members(fields, freeform.Fields()...) {
		texts := r.Texts(field)
		if len(texts) == 0 {
			r.Fail(field.KeyRange, "give %s a location or a heading, or leave it out", field.Key)
		}
		for _, text := range texts {
			place, err := declared.ParsePlace(text.Text)
			if err != nil {
				r.Fail(text.Range, "%v", err)
			}
			places[field.Key] = append(places[field.Key], place)
		}
	}
	return places
}

func (r *reader) statuses(words *tree.Node) map[string]handoff.Status {
	statuses := map[string]handoff.Status{}
	for _, word := range r.Members(words) {
		key, state := freeform.StatusKey(word.Key), r.Text(word, states...)
		if state == nil || key == "" {
			r.Fail(word.KeyRange, "write the team's word as the key, and as its value %s", prose.List(states, "or"))
			continue
		}
		if earlier := statuses[key]; earlier != "" && string(earlier) != state.Text {
			r.Fail(word.KeyRange, "%q already stands for %s, as case and marks do not count; remove one of the two", word.Key, earlier)
		}
		statuses[key] = handoff.Status(state.Text)
	}
	return statuses
}

func (r *reader) readSchema(d *Dialect, named *tree.Node) {
	path := r.Layer.Resolve(named.Text)
	err := r.Layer.Confine(path)
	if err == nil {
		d.schema, err = schema.Load(r.sources, path, r.root, filepath.Dir(r.Layer.Path), filepath.Dir(path))
	}
	if err != nil {
		r.Fail(named.Range, "cannot use the schema %q: %v", named.Text, err)
		return
	}
	d.Parts = append(d.Parts, d.schema.Paths()...)
}

func (r *reader) readTemplate(d *Dialect, named *tree.Node) {
	text, err := readNamed(r.sources, r.Layer, named)
	if err == nil {
		d.Template, err = parseTemplate(text)
	}
	if err != nil {
		r.Fail(named.Range, "cannot use the template %q: %v", named.Text, err)
	}
	d.Parts = append(d.Parts, r.Layer.Resolve(named.Text))
}

// readNamed returns the text of a file that a layer names.
func readNamed(sources *workspace.Sources, layer *config.Layer, named *tree.Node) (string, error) {
	path := layer.Resolve(named.Text)
	if err := layer.Confine(path); err != nil {
		return "", err
	}
	return sources.Read(path)
}
