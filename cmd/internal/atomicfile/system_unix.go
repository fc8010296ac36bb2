//go:build unix && !aix && !solaris

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// folderOnly keeps the opening of a folder from waiting on a pipe of that name.
const folderOnly = os.O_RDONLY | syscall.O_DIRECTORY

func waitForLock(folder *os.File) {
	for {
		err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX)
		if !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

// keepOwner gives the new file the old one's owner and group, as far as the user may.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
