package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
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

// Claims returns where the document's token is claimed, or nil for a document without a token.
func (d *Document) Claims() *Claims {
	if d.Handoff == nil || d.Handoff.Packet == nil || d.Handoff.Packet.TokenHash == "" {
		return nil
	}
	name := filepath.Join("claims", d.Handoff.Packet.TokenHash)
	own := filepath.Join(project.Home(d.view, d.absolute), config.Folder, name)
	claims := &Claims{Own: own, all: []string{own}}
	root, _ := d.view.Locate(d.absolute)
	if root == "" {
		return claims
	}
	common, worktrees := repo.Worktrees(root)
	for _, worktree := range worktrees {
		claims.all = append(claims.all, filepath.Join(worktree, config.Folder, name))
	}
	shared := filepath.Join(common, "handofflint", name)
	claims.GitFolder, claims.all = common, append(claims.all, shared)
	if common != filepath.Join(root, ".git") {
		claims.Shared = shared
	}
	return claims
}

// Find returns the file of a claim that was made in any worktree, or nothing.
func (c *Claims) Find() (string, error) {
	for _, file := range c.all {
		_, err := os.Lstat(file)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return "", nil
}

// Tracker says whether a handoff's tracker evidence was asked for, and could be read.
type Tracker uint8

// The states of the tracker evidence.
const (
	TrackerOff    Tracker = iota
	TrackerUnread         // the handbook asks for it, but the run has no comments
	TrackerRead
)

func trackerOf(pass *Pass) Tracker {
	route := pass.Handoff.Route
	if route == nil || !route.TrackerMode {
		return TrackerOff
	}
	if pass.TrackerComments == nil {
		return TrackerUnread
	}
	return TrackerRead
}
