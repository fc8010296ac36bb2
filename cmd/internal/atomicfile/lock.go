package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// LockName is the file that lies in a folder while it is locked. Windows cannot lock the folder itself.
const LockName = ".handofflint-lock"

// Lock is a turn at changing the files of a folder. The zero Lock holds nothing.
type Lock struct{ file *lockedfile.File }

// LockFolder waits for an advisory lock, which dies with its process.
// Where the folder cannot hold one, the work goes on without.
func LockFolder(folder string) Lock {
	const mostDenials, pause = 10, 10 * time.Millisecond
	path := filepath.Join(folder, LockName)
	for denials := 0; denials < mostDenials; {
		// A checkout may bring a symlink of this name, which would lead the write elsewhere.
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			break
		}
		file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		// Windows denies a file that is being deleted, and Unix one that another user has only just made.
		if errors.Is(err, fs.ErrPermission) {
			denials++
			time.Sleep(pause)
			continue
		}
		if err != nil {
			break
		}
		if lock := (Lock{file}); lock.holds(folder) {
			_ = file.Chmod(0o666) // so that other users can wait for it; only its owner may do this
			return lock
		}
		_ = file.Close() // the last holder removed it, so it locks nothing
	}
	return Lock{}
}

// Unlock ends the turn, and removes the lock's file.
func (l Lock) Unlock() {
	if l.file == nil {
		return
	}
	// Unix must remove the file while it is locked. Windows can only once it is closed, and leaves it to anyone who waits.
	err := os.Remove(l.file.Name())
	_ = l.file.Close() // nothing was written to it
	if err != nil {
		_ = os.Remove(l.file.Name())
	}
}

func (l Lock) holds(folder string) bool {
	if l.file == nil {
		return false
	}
	held, heldErr := l.file.Stat()
	current, currentErr := os.Stat(filepath.Join(folder, LockName))
	return heldErr == nil && currentErr == nil && os.SameFile(held, current)
}
