package hook

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

// note says how the handoffs stood when an agent started. It holds the [version] of each, and so no name or text.
type note struct {
	Versions map[string]bool `json:"versions"`
}

// noteEntry returns the place of the agent's note on this project. An agent without an id has none.
func (h Hook) noteEntry(event Event) (entry, bool) {
	isNamed := event.Session != "" && (event.Agent != "" || !event.isOfSubagent())
	return entryFor("note", event.Session, event.Agent, h.Options.Workspace.Abs(h.project())), isNamed
}

func (h Hook) readNote(event Event) (note, bool) {
	var taken note
	place, ok := h.noteEntry(event)
	ok = ok && place.load(&taken)
	return taken, ok && taken.Versions != nil
}

// takeNote notes the handoffs for an agent that starts. One that is resumed keeps its first note.
func (h Hook) takeNote(ctx context.Context, event Event) error {
	place, ok := h.noteEntry(event)
	// A note taken at a compaction would excuse all that the agent has done so far.
	if !ok || event.Source == "compact" {
		return nil
	}
	if _, ok := h.readNote(event); ok {
		return nil
	}
	taken := note{Versions: map[string]bool{}}
	options := h.Options
	options.Select = func(file string) bool {
		taken.Versions[version(options.Workspace.Abs(file))] = true
		return false
	}
	linter, err := engine.NewLinter(h.Rules, options)
	if err != nil {
		return err
	}
	if _, err := linter.CheckContext(ctx, h.project()); err != nil {
		return err
	}
	removeExpired()
	return place.save(taken)
}

// version is a digest of a file's place and content. Files that cannot be read all have the same content.
func version(path string) string {
	content := sha256.New()
	// Opening a named pipe would wait for a writer.
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(path); err == nil {
			size, _ := io.Copy(content, io.LimitReader(file, tree.MaxBytes+1))
			fmt.Fprint(content, size)
			_ = file.Close() // it was only read
		}
	}
	return digest(realPath(path), string(content.Sum(nil)))
}

// realPath gives one name to a file that an agent may reach through a symlink.
func realPath(path string) string {
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return path
	}
	return filepath.Join(folder, filepath.Base(path))
}
