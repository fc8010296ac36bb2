package records

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// ErrClaimed says that another claim of the packet came first.
var ErrClaimed = errors.New("the packet's token was claimed before")

// claim is what a claim's file holds. Only the file's presence counts; this is for people.
type claim struct {
	Version     int    `json:"version"`
	TokenSHA256 string `json:"token_sha256"`
	ClaimedAt   string `json:"claimed_at"`
	Packet      string `json:"packet"`
}

// Claim takes the work of a packet or a record, as it was when the document was read.
func (k Keeper) Claim(document *engine.Document) error {
	if document.Handoff.Record != nil {
		return k.save(document, []field{{"resumed", k.stamp(document)}}, nil)
	}
	claims := resume.ClaimsOf(document)
	if claims == nil {
		return Refuse("%s was not claimed: only a packet or a record can hold a claim, and its dialect is %s", document.Path, document.Dialect)
	}
	made := claim{1, document.Handoff.Packet.TokenHash, k.Now.Format(time.RFC3339), filepath.Base(document.Path)}
	if err := made.store(claims); err != nil {
		return Refuse("%s was not claimed: %w", document.Path, err)
	}
	return nil
}

func (c claim) store(claims *resume.Claims) error {
	// Each worktree writes a file of its own, so they must take turns.
	if claims.GitFolder != "" {
		defer atomicfile.LockFolder(claims.GitFolder).Unlock()
	}
	earlier, err := claims.Find()
	if err != nil {
		return err
	}
	if earlier != "" {
		return ErrClaimed
	}
	if err := c.write(claims.Own); err != nil {
		return err
	}
	if claims.Shared != "" {
		_ = c.write(claims.Shared) // a sandbox may keep git's folder read-only, and the claim holds without this copy
	}
	return nil
}

func (c claim) write(file string) error {
	var content bytes.Buffer
	err := report.EncodeJSON(&content, c)
	for _, folder := range [...]string{filepath.Dir(filepath.Dir(file)), filepath.Dir(file)} {
		if err == nil {
			err = ownFolder(folder)
		}
	}
	if err == nil {
		err = atomicfile.Create(file, content.Bytes())
	}
	if errors.Is(err, fs.ErrExist) {
		return ErrClaimed
	}
	return err
}

// ownFolder makes a folder if it is missing, and refuses a symlink, which would lead the write elsewhere.
func ownFolder(path string) error {
	if err := os.Mkdir(path, 0o777); !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(path)
	if err == nil && !info.IsDir() {
		return errors.New(path + " is a symlink or a file; claims need a real folder there")
	}
	return err
}
