package mcpserver

import (
	"fmt"
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// confine returns the request of a call that reads no handoff outside the root.
func (s *Server) confine(paths []string) (engine.Request, error) {
	for _, path := range paths {
		if !s.isInside(path) {
			return engine.Request{}, s.errOutside(path)
		}
	}
	// A search follows a symlink anywhere in the project, which may be larger than the root.
	return engine.Request{Paths: s.orRoot(paths), Select: s.isInside}, nil
}

func (s *Server) errOutside(path string) error {
	return fmt.Errorf("%q is outside this server's root, %s", report.Plain(path), s.Root)
}

// orRoot returns the paths, or else the way to the root.
func (s *Server) orRoot(paths []string) []string {
	if len(paths) > 0 {
		return paths
	}
	way, err := filepath.Rel(s.Options.Workspace.Root(), s.Root)
	if err != nil {
		way = s.Root
	}
	return []string{way}
}

func (s *Server) isInside(path string) bool {
	relative, err := filepath.Rel(s.Root, realPath(s.Options.Workspace.Abs(path)))
	return err == nil && filepath.IsLocal(relative)
}

// realPath follows the symlinks in as much of a path as exists.
func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(realPath(parent), filepath.Base(path))
}
