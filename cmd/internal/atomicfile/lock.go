package atomicfile

import "os"

// Lock is a turn at changing the files of a folder. The zero Lock holds nothing.
type Lock struct{ folder *os.File }

// LockFolder waits for an advisory lock, which leaves no file behind and dies with
// its process. Where the system has no locks, the work goes on without one.
func LockFolder(path string) Lock {
	folder, err := os.OpenFile(path, folderOnly, 0)
	if err != nil {
		return Lock{}
	}
	waitForLock(folder)
	return Lock{folder}
}

// Unlock ends the turn.
func (l Lock) Unlock() {
	_ = l.folder.Close() // nothing was written to it, and closing nil is harmless
}

func (l Lock) holds(path string) bool {
	held, heldErr := l.folder.Stat()
	other, otherErr := os.Stat(path)
	return heldErr == nil && otherErr == nil && os.SameFile(held, other)
}
