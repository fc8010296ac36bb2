package engine

import (
	"path/filepath"
	"sync"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/cite"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/dialect"
	"github.com/handofflint/handofflint/engine/internal/input"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// Document is a loaded handoff. Its secrets are starred out as it is loaded,
// in the text, the tree and the model alike, so no rule or output can show one.
type Document struct {
	// Path is the name as given, with "/".
	Path    string
	File    *tree.File
	Dialect handoff.Dialect
	// Handoff is nil when nothing could be read; File.Fault then says why.
	Handoff *handoff.Handoff
	// Secrets holds the places in File.Text where secrets were.
	Secrets []secret.Secret

	absolute string
	onDisk   bool
	// secretMarks holds the mark of each of Secrets; see markOf.
	secretMarks []string

	cited     sync.Once
	citations []handoff.Citation
}

// Citations returns the paths, commits and branches that the document speaks of.
func (d *Document) Citations() []handoff.Citation {
	d.cited.Do(func() {
		if d.Handoff != nil {
			d.citations = cite.Find(d.File, d.Handoff)
		}
	})
	return d.citations
}

// ClaimFile returns the file whose presence says that a packet's token has been
// claimed. It is empty for a document without a token.
func (d *Document) ClaimFile() string {
	if d.Handoff == nil || d.Handoff.Packet == nil || d.Handoff.Packet.TokenHash == "" {
		return ""
	}
	folder := resolved(filepath.Dir(d.absolute))
	if root, ok := repo.Root(folder); ok {
		folder = root
	} else if file := config.Nearest(folder); file != "" {
		folder = filepath.Dir(file)
	}
	return filepath.Join(folder, config.Folder, "claims", d.Handoff.Packet.TokenHash)
}

func resolved(folder string) string {
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return target
	}
	return folder
}

// target is a document to load.
type target struct {
	path, absolute string
	profile        *profile
	data           []byte // used unless onDisk
	onDisk         bool
	fault          error // known before reading
	// searched marks a file that a search found, which its content may still rule out.
	searched, ifTask bool
	// below is its path under the searched folder, and reason says why it was taken.
	below, reason string
	// lockedOnly marks a file that only a later layer than a lock excludes.
	lockedOnly bool
}

func (t *target) parse() *tree.File {
	var file *tree.File
	err := t.fault
	if !t.onDisk && err == nil {
		return tree.Parse(t.path, t.data)
	}
	if err == nil {
		err = input.Read(t.absolute, tree.MaxBytes, func(data []byte) { file = tree.Parse(t.path, data) })
	}
	if err != nil {
		return &tree.File{Fault: &tree.Fault{Message: err.Error()}}
	}
	return file
}

func (t *target) load(forced handoff.Dialect) *Document {
	file := t.parse()
	document := &Document{Path: t.path, File: file, Dialect: forced, absolute: t.absolute, onDisk: t.onDisk}
	source := dialect.Source{
		File: file, Name: filepath.Base(t.path), Vocabulary: t.profile.vocabulary, Protocol: t.profile.protocol,
		Handbook: func() (text string) {
			// Most folders have none.
			_ = input.Read(filepath.Join(filepath.Dir(t.absolute), "HANDBOOK.md"), tree.MaxBytes, func(data []byte) { text = tree.Parse("HANDBOOK.md", data).Text })
			return text
		},
	}
	token := file.Data().Get(dialect.TokenKey)
	if token.IsText() {
		source.Token = token.Text
	}
	document.hideSecrets(token)
	if forced == "" && file.Syntax != "" {
		document.Dialect = dialect.Detect(source)
	}
	if file.Syntax == tree.YAML && document.Dialect != handoff.DialectFreeform && file.Root != nil {
		// A contract is not checked against a guess at what the file meant.
		if file.Fault == nil && file.Documents > 1 {
			file.Fault = &tree.Fault{Message: "the file holds several YAML documents, but its dialect is one object; keep one"}
		}
		if file.Fault != nil {
			return document
		}
	}
	if file.Root != nil {
		document.Handoff = dialect.Map(document.Dialect, source)
	}
	return document
}
