package lsp

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// links returns the cited paths that lead to something inside the project.
func links(_ context.Context, o *outcome, _ *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	found := []protocol.DocumentLink{}
	if !o.isHandoff || o.failure != nil {
		return found, nil
	}
	document, err := o.folder.plain.LoadBytes(o.path, []byte(o.text.content))
	if err != nil {
		return nil, err
	}
	project, inRepository := repo.Root(filepath.Dir(o.path))
	if !inRepository {
		project = o.folder.root
	}
	root, err := os.OpenRoot(project)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, citation := range document.Citations() {
		if citation.Kind != handoff.PathCitation || citation.Node == nil {
			continue
		}
		path, ok := locate(root, filepath.Dir(o.path), citation.Text)
		if !ok {
			continue
		}
		target := uri.File(path)
		if citation.Line > 0 {
			target += uri.URI("#L" + strconv.Itoa(citation.Line))
		}
		found = append(found, protocol.DocumentLink{Range: o.text.rangeOfNode(document.File, citation.Node), Target: &target})
	}
	return found, nil
}

// locate looks for a path from the root, and then from the handoff's folder. No symlink leads it out of the root.
func locate(root *os.Root, folder, cited string) (path string, ok bool) {
	for _, base := range []string{root.Name(), folder} {
		path = filepath.Join(base, strings.ReplaceAll(cited, `\`, "/"))
		below, err := filepath.Rel(root.Name(), path)
		if err != nil {
			continue
		}
		if _, err := root.Stat(below); err == nil {
			return path, true
		}
	}
	return "", false
}
