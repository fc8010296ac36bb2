//go:build !unix || aix || solaris

package atomicfile

import (
	"io/fs"
	"os"
)

func lockFolder(string) (unlock func()) { return func() {} }

func keepOwner(*os.File, fs.FileInfo) {}
