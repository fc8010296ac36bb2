package lsp

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// folder is a root with its linters, which share one workspace.
type folder struct {
	// root is spelt as the editor does, perhaps through a symlink.
	root      string
	workspace *engine.Workspace

	plain, verifying *engine.Linter
	// unconfigured tells what is a handoff while the configuration is broken.
	unconfigured *engine.Linter
}

func newFolder(root string, options Options) (*folder, error) {
	workspace, err := engine.NewWorkspace(root)
	if err != nil {
		return nil, err
	}
	plain := options.Engine
	plain.Workspace = workspace
	verifying, unconfigured := plain, plain
	verifying.Verify, unconfigured.FindConfig = true, false
	linter := func(chosen engine.Options) *engine.Linter {
		made, failure := engine.NewLinter(options.Rules, chosen)
		err = errors.Join(err, failure)
		return made
	}
	f := &folder{root: root, workspace: workspace, plain: linter(plain), verifying: linter(verifying), unconfigured: linter(unconfigured)}
	return f, err
}

// folderFor returns the folder that a file is checked in.
func (s *server) folderFor(path string) (*folder, error) {
	root := s.rootOf(path)
	if known, ok := s.folders[root]; ok {
		return known, nil
	}
	made, err := newFolder(root, s.options)
	if err != nil {
		return nil, err
	}
	// Every folder has every unsaved text, as a configuration may extend a file in another.
	for _, doc := range s.documents {
		made.workspace.SetText(doc.path, []byte(doc.text.content))
	}
	s.folders[root] = made
	return made, nil
}

// rootOf returns the innermost workspace folder around a file, or else its repository, or else the nearest folder that exists.
func (s *server) rootOf(path string) string {
	nearest := ""
	for above := filepath.Dir(path); ; above = filepath.Dir(above) {
		if info, err := os.Stat(above); err == nil && info.IsDir() {
			if slices.Contains(s.roots, above) {
				return above
			}
			nearest = cmp.Or(nearest, above)
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	if root, ok := repo.Root(nearest); ok {
		return root
	}
	return nearest
}

func (s *server) dropUnusedFolders() {
	used := map[string]*folder{}
	for _, doc := range s.documents {
		used[doc.folder.root] = doc.folder
	}
	s.folders = used
}

func (s *server) addRoots(folders []protocol.WorkspaceFolder) {
	for _, added := range folders {
		s.roots = append(s.roots, pathOf(added.URI))
	}
}

func (s *server) changeRoots(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		s.roots = slices.DeleteFunc(s.roots, func(root string) bool { return root == pathOf(removed.URI) })
	}
	s.addRoots(params.Event.Added)
	for _, doc := range s.documents {
		home, err := s.folderFor(doc.path)
		if err != nil {
			return err
		}
		doc.folder = home
		s.verify(doc, 0)
	}
	s.dropUnusedFolders()
	return nil
}
