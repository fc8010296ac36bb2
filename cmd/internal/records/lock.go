package records

import (
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
)

// lockRecords waits until no other command is changing the records of a folder. A command decides from
// several records what to write into one, so it holds the lock from before it reads the first.
func lockRecords(folder string) atomicfile.Lock {
	if resolved, err := realPath(folder); err == nil {
		folder = resolved
	}
	// Archived records share the lock of the folder that they belong to.
	top, _, _ := strings.Cut(filepath.ToSlash(folder)+"/", "/"+archive+"/")
	return atomicfile.LockFolder(filepath.FromSlash(top + "/"))
}
