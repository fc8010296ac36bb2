package lsp

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	// patience is how long a file that was just opened waits for its verification, so that its findings come at once.
	patience = 500 * time.Millisecond
	// pause is the break in typing after which the other open files are looked at again.
	pause = 150 * time.Millisecond
)

// snapshot is all that a check needs to know of a document. What it points to never changes.
type snapshot struct {
	// uri is spelt as the editor did, as some editors know no other spelling.
	uri     uri.URI
	path    string
	version int32
	// stamp is new after each opening and save, so that each is answered even if the findings stay the same.
	stamp  int
	text   *text
	folder *folder
	// verified is nil until a verification has ended.
	verified *verification
}

// document is a file that is open in the editor, a handoff or not.
type document struct {
	snapshot
	// outcome is the last that was published, or nil.
	outcome             *outcome
	checking, verifying job
	// checks counts the plain checks that have been asked for, as one is after every change.
	checks int
}

func (d *document) stop() {
	d.checking.stop()
	d.verifying.stop()
}

// mayBeSetting goes by the extension alone, as a configuration can extend a file of any name.
func mayBeSetting(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".star"}, filepath.Ext(path))
}

// mayGovern reports whether the document may decide which rules run on the others.
func (d *document) mayGovern() bool {
	isHandoff := d.outcome != nil && d.outcome.isHandoff
	return !isHandoff && mayBeSetting(d.path)
}

func (s *server) open(data []byte) error {
	// The protocol's own type would respell the URI.
	var params struct {
		TextDocument struct {
			URI     string `json:"uri"`
			Version int32  `json:"version"`
			Text    string `json:"text"`
		} `json:"textDocument"`
	}
	if err := json.Unmarshal(data, &params, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	item := params.TextDocument
	address, err := uri.Parse(item.URI)
	path := pathOf(address)
	if err != nil || path == "" {
		return err
	}
	home, err := s.folderFor(path)
	if err != nil {
		return err
	}
	if earlier, ok := s.documents[path]; ok {
		earlier.stop()
	}
	s.stamps++
	doc := &document{snapshot: snapshot{uri: uri.URI(item.URI), path: path, version: item.Version, stamp: s.stamps, folder: home}}
	s.documents[path] = doc
	s.setText(doc, newText(item.Text))
	s.verify(doc, 0)
	s.reviewOthers(doc, doc.mayGovern())
	return nil
}

func (s *server) change(params *protocol.DidChangeTextDocumentParams) error {
	doc := s.documents[pathOf(params.TextDocument.URI)]
	if doc == nil {
		return nil
	}
	edited := doc.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			edited = newText(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			edited = edited.apply(protocol.TextEdit{Range: change.Range, NewText: change.Text})
		default:
			return errors.New("a change has no text")
		}
	}
	// Only a new verification can tell what a new comment silences.
	if !slices.Equal(directives(doc.text.content), directives(edited.content)) {
		defer s.verify(doc, 0)
	}
	doc.version = params.TextDocument.Version
	s.setText(doc, edited)
	s.check(doc, 0)
	s.reviewOthers(doc, doc.mayGovern())
	return nil
}

func (s *server) save(params *protocol.DidSaveTextDocumentParams) error {
	doc := s.documents[pathOf(params.TextDocument.URI)]
	if doc != nil {
		s.stamps++
		doc.stamp = s.stamps
		s.verify(doc, 0)
	}
	s.reviewOthers(doc, true)
	return nil
}

func (s *server) close(params *protocol.DidCloseTextDocumentParams) error {
	doc := s.documents[pathOf(params.TextDocument.URI)]
	if doc == nil {
		return nil
	}
	doc.stop()
	delete(s.documents, doc.path)
	s.dropUnusedFolders()
	for _, f := range s.folders {
		f.workspace.DropText(doc.path)
	}
	s.publish()
	s.reviewOthers(doc, doc.mayGovern())
	return nil
}

func (s *server) setText(doc *document, edited *text) {
	doc.text = edited
	for _, f := range s.folders {
		f.workspace.SetText(doc.path, []byte(edited.content))
	}
}

// reviewOthers looks again at the other documents, as rules read the settings and a file's neighbours.
func (s *server) reviewOthers(changed *document, verify bool) {
	for _, doc := range s.documents {
		if doc == changed {
			continue
		}
		if verify {
			s.verify(doc, pause)
		} else {
			s.check(doc, pause)
		}
	}
}
