//go:build unix

package input

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// descriptor skips what os.File does to register a file for polling, which costs more than reading a handoff.
type descriptor int

// Open opens a regular file, and returns its size. It does not follow a final symlink.
func Open(path string) (io.ReadCloser, int64, error) {
	file, size, err := openRegular(path)
	if err == nil {
		return file, size, nil
	}
	if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
		return nil, 0, refuse(info.Mode())
	}
	return nil, 0, &fs.PathError{Op: "open", Path: path, Err: err}
}

// openRegular asks the open file for its kind, so that nothing can take its place in between.
func openRegular(path string) (descriptor, int64, error) {
	fd, err := retry(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_NOCTTY|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return 0, 0, err
	}
	var stat syscall.Stat_t
	err = syscall.Fstat(fd, &stat)
	if err == nil && stat.Mode&syscall.S_IFMT == syscall.S_IFREG {
		return descriptor(fd), stat.Size, nil
	}
	err = errors.Join(err, syscall.Close(fd))
	if err != nil {
		return 0, 0, err
	}
	return 0, 0, syscall.EINVAL
}

func (d descriptor) Read(into []byte) (int, error) {
	count, err := retry(func() (int, error) { return syscall.Read(int(d), into) })
	if count == 0 && err == nil {
		err = io.EOF
	}
	return max(count, 0), err
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func retry(call func() (int, error)) (int, error) {
	for {
		if result, err := call(); !errors.Is(err, syscall.EINTR) {
			return result, err
		}
	}
}
