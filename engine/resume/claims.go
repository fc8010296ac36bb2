package resume

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/repo"
)

// Claims names the files that say that a packet's token has been claimed.
type Claims struct {
	// Own lies in the packet's project, where it can be committed.
	Own string
	// Shared lies in GitFolder, and so outlasts a worktree that is removed. It is empty in the main worktree.
	Shared string
	// GitFolder is the one that the repository's worktrees have in common. It is empty outside a repository.
	GitFolder string

	all []string
}

// ClaimsOf returns where a document's token is claimed, or nil for a document without a token.
func ClaimsOf(d *engine.Document) *Claims {
	if d.Handoff == nil || d.Handoff.Packet == nil || d.Handoff.Packet.TokenHash == "" {
		return nil
	}
	home, name := d.Home(), filepath.Join("claims", d.Handoff.Packet.TokenHash)
	own := filepath.Join(home, config.Folder, name)
	claims := &Claims{Own: own, all: []string{own}}
	if !d.InRepository() {
		return claims
	}
	common, worktrees := repo.Worktrees(home)
	for _, worktree := range worktrees {
		claims.all = append(claims.all, filepath.Join(worktree, config.Folder, name))
	}
	shared := filepath.Join(common, "handofflint", name)
	claims.GitFolder, claims.all = common, append(claims.all, shared)
	if common != filepath.Join(home, ".git") {
		claims.Shared = shared
	}
	return claims
}

// Find returns the file of a claim that was made in any worktree, or nothing.
func (c *Claims) Find() (string, error) {
	for _, file := range c.all {
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return "", nil
}
