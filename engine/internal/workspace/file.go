package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// ReadFile returns at most limit+1 bytes of a regular file. It does not follow a final symlink,
// and does not open a FIFO, which would block. Its errors name the cause, but not the file.
func ReadFile(path string, limit int) ([]byte, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, explain(err)
	}
	if !info.Mode().IsRegular() {
		return nil, refuse(info.Mode())
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // package os would otherwise set this flag and clear it again
	if err != nil {
		return nil, explain(err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), int64(limit))+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, int64(limit)+1))
	return data.Bytes(), explain(err)
}

// explain words a file system error without the path.
func explain(err error) error {
	path, ok := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("the file does not exist; check the path")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("permission to read it is denied")
	case ok:
		return errors.New("it cannot be read: " + path.Err.Error())
	}
	return err
}

func refuse(mode fs.FileMode) error {
	switch {
	case mode&fs.ModeSymlink != 0:
		return errors.New("this is a symlink, which is not followed; name the file that it points to")
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("this is a FIFO (a named pipe), not a regular file; to check a stream, pass - and use standard input")
	case mode.IsDir():
		return errors.New("this is a folder, not a regular file")
	}
	return errors.New("this is a device or socket, not a regular file")
}
