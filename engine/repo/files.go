package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// openRegular opens a regular file in the working tree, and returns its size. It follows no symlink out of the repository.
// A file that a sparse checkout leaves out comes from git.
func (r *Repository) openRegular(name string) (io.ReadCloser, int64, error) {
	// Opening a named pipe would otherwise wait for a writer.
	file, err := r.tree.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	found, _ := r.index() // State reports the error
	if id := found.blobs[name]; id != "" && errors.Is(err, fs.ErrNotExist) {
		blob, err := r.readObject(id, longAnswer)
		return io.NopCloser(bytes.NewReader(blob.content)), int64(len(blob.content)), err
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil, 0, err
	}
	if err != nil {
		return nil, 0, errNotRegular(name)
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, 0, errNotRegular(name)
	}
	return file, info.Size(), nil
}

func errNotRegular(name string) error {
	return fmt.Errorf("%s is not a regular file inside the repository", name)
}

// Lines counts the lines of a regular file. It follows no symlink out of the repository.
func (r *Repository) Lines(name string) (int, error) {
	const largestBuffer = 32 << 10
	file, size, err := r.openRegular(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	lines, last, buffer := 0, byte('\n'), make([]byte, min(size+1, largestBuffer))
	for read := int64(0); read < size; {
		count, err := file.Read(buffer)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return 0, err
		}
		read += int64(count)
		lines += bytes.Count(buffer[:count], []byte("\n"))
		last = buffer[count-1]
	}
	if last != '\n' {
		lines++
	}
	return lines, nil
}

// ReadFile returns the text of a regular file in the working tree. It follows no symlink
// out of the repository, and leaves a file of more than limit bytes [ErrUnanswered].
func (r *Repository) ReadFile(name string, limit int) (string, error) {
	file, size, err := r.openRegular(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if size > int64(limit) {
		return "", unanswered(fmt.Sprintf("%s is too large to read, at more than %d bytes", name, limit))
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return string(data), err
}

// Exists reports whether there is a file or folder at a path inside the working tree, or one that a sparse checkout leaves out.
func (r *Repository) Exists(name string) bool {
	name = path.Clean(name)
	_, err := r.tree.Stat(name)
	found, _ := r.index() // State reports the error
	return err == nil || holds(found.leftOut, name)
}

// SearchTracked passes each tracked text file of the working tree to visit, in the order of their
// paths, until it returns false. Binary files, files over 1 MiB, symlinks and unreadable files are left out.
func (r *Repository) SearchTracked(visit func(name, text string) bool) error {
	const largest = 1 << 20
	tracked, err := r.tracked()
	for _, name := range tracked {
		if info, err := r.tree.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			continue
		}
		if data, err := r.tree.ReadFile(name); err == nil && bytes.IndexByte(data, 0) < 0 && !visit(name, string(data)) {
			break
		}
	}
	return err
}
