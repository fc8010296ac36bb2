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
	// LastCommit is the newest commit that had been written in the project's working tree.
	LastCommit string `json:"last_commit,omitempty"`
}

// noteEntry returns the place of the agent's note on a project. An agent without an id has none.
func noteEntry(event Event, project string) (entry, bool) {
	isNamed := event.Session != "" && (event.Agent != "" || !event.isOfSubagent())
	return entryFor("note", event.Session, event.Agent, project), isNamed
}

func readNote(event Event, project string) (note, bool) {
	var taken note
	place, ok := noteEntry(event, project)
	ok = ok && place.load(&taken)
	return taken, ok && taken.Versions != nil
}

// takeNote notes the handoffs for an agent that starts. One that is resumed keeps its first note.
func (h Hook) takeNote(ctx context.Context, event Event) error {
	project := h.projectOf(event)
	place, ok := noteEntry(event, project)
	// A note taken at a compaction would excuse all that the agent has done so far.
	if !ok || event.Source == "compact" {
		return nil
	}
	if _, ok := readNote(event, project); ok {
		return nil
	}
	taken := note{Versions: map[string]bool{}}
	request := engine.Request{Paths: []string{h.wayTo(project)}, KeepGoing: true}
	request.Select = func(file string) bool {
		taken.Versions[version(h.Options.Workspace.Abs(file))] = true
		return false
	}
	linter, err := engine.NewLinter(h.Rules, h.Options)
	if err != nil {
		return err
	}
	// A bad configuration is told of by the events that check. The note must still serve for the handoffs beside it.
	_, _ = linter.Run(ctx, request)
	if err := ctx.Err(); err != nil {
		return err
	}
	taken.LastCommit = lastLocalCommit(ctx, project)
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
