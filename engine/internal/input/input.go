// Package input reads regular files, and refuses anything else without blocking.
package input

import (
	"errors"
	"io"
	"io/fs"
	"sync"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Read passes at most limit+1 bytes of a file to use, which must not keep them.
// Its errors name the cause, but not the file.
func Read(path string, limit int, use func([]byte)) error {
	file, size, err := Open(path)
	if err != nil {
		return Explain(err)
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	data, err := fill(file, (*buffer)[:0], int(min(size, int64(limit))), limit)
	err = errors.Join(err, file.Close())
	if err != nil {
		return Explain(err)
	}
	*buffer = data
	use(data)
	return nil
}

func fill(file io.Reader, data []byte, size, limit int) ([]byte, error) {
	for want := size + 1; len(data) <= limit; want = min(2*want+512, limit+1) {
		if cap(data) < want {
			data = append(make([]byte, 0, want), data...)
		}
		count, err := file.Read(data[len(data):want])
		data = data[:len(data)+count]
		// Getting just the size that the file has saves the call that would read nothing.
		if errors.Is(err, io.EOF) || err == nil && len(data) == size {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// Explain words a file system error without the path.
func Explain(err error) error {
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
	case mode.IsRegular():
		return nil
	case mode&fs.ModeSymlink != 0:
		return errors.New("this is a symlink, which is not followed; name the file that it points to")
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("this is a FIFO (a named pipe), not a regular file; to check a stream, pass - and use standard input")
	case mode.IsDir():
		return errors.New("this is a folder, not a regular file")
	}
	return errors.New("this is a device or socket, not a regular file")
}
