package resume

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

// neighbours finds out which of a task's blockers are unfinished. It reads each file once, and is safe for concurrent use.
type neighbours struct {
	linter *engine.Linter
	// piped is the name of standard input, if that is read. It has no neighbours to clear it.
	piped string
	known sync.Map
}

// waitsOn returns the ids of the tasks that hold a task back.
// As in `tasks list`, an unreadable task may be unfinished, and one that does not exist blocks nothing.
func (n *neighbours) waitsOn(document *engine.Document) (ids []string) {
	h := document.Handoff
	if h == nil || h.Task == nil || h.Closed() {
		return nil
	}
	for _, id := range h.Task.BlockedBy {
		isID := strings.Trim(id.Text, "0123456789") == ""
		if isID && (document.Path == n.piped || n.unfinished(filepath.Join(filepath.Dir(document.Path), id.Text+".json"))) {
			ids = append(ids, id.Text)
		}
	}
	return ids
}

func (n *neighbours) unfinished(path string) bool {
	if known, ok := n.known.Load(path); ok {
		return known == true
	}
	open := false
	if _, err := os.Lstat(n.linter.Workspace().Abs(path)); !errors.Is(err, fs.ErrNotExist) {
		task, err := n.linter.Load(path)
		open = err != nil || task.Handoff == nil || task.Handoff.Status != handoff.Complete
	}
	n.known.Store(path, open)
	return open
}
