//go:build !unix || aix || solaris

package atomicfile

import (
	"io/fs"
	"os"
)

const folderOnly = os.O_RDONLY

func waitForLock(*os.File) {}

func keepOwner(*os.File, fs.FileInfo) {}
