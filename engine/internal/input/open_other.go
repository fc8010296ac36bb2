//go:build !unix

package input

import (
	"io"
	"os"
)

// Open opens a regular file, and returns its size. It does not follow a final symlink.
func Open(path string) (io.ReadCloser, int64, error) {
	info, err := os.Lstat(path)
	if err == nil {
		err = refuse(info.Mode())
	}
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}
