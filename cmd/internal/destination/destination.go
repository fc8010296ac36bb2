// Package destination writes reports and baselines where the user asked, and nowhere that would lose a file.
package destination

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
)

// File is a place to write to.
type File struct {
	name     string      // as the user gave it
	resolved string      // absolute, and without symlinks
	info     fs.FileInfo // nil if nothing is there yet
}

// Find works out where a name leads. It refuses a name that a symlink leads out of a checkout.
func Find(name string) (File, error) {
	resolved, err := resolve(name)
	if err != nil {
		return File{}, fmt.Errorf("cannot write %s: %w", name, err)
	}
	file := File{name: name, resolved: resolved}
	if info, err := os.Stat(name); err == nil {
		file.info = info
	}
	return file, nil
}

// IsStream reports a device, a pipe or an open descriptor. These are written to, and never replaced.
func (f File) IsStream() bool {
	return isDescriptor(f.resolved) || f.info != nil && !f.info.Mode().IsRegular()
}

// Write replaces a file whole, or adds to a stream.
func (f File) Write(data []byte) error {
	if !f.IsStream() {
		return atomicfile.Write(f.name, data)
	}
	// Opened anew, a redirected /dev/stdout would get an offset of its own, and later output would land on the report.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if f.isOpenAs(standard) {
			_, err := standard.Write(data)
			return err
		}
	}
	stream, err := os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.name, errors.Unwrap(err))
	}
	_, err = stream.Write(data)
	return errors.Join(err, stream.Close())
}

// is reports whether a path names this file, by any spelling or link.
func (f File) is(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(f.info, info)
}

func (f File) isOpenAs(open *os.File) bool {
	info, err := open.Stat()
	return err == nil && os.SameFile(f.info, info)
}

// collidesWith reports whether writing both files would lose one of the two texts.
func (f File) collidesWith(other File) bool {
	if f.IsStream() && other.IsStream() {
		return false
	}
	return f.resolved == other.resolved || os.SameFile(f.info, other.info)
}

// isDescriptor reports a path such as /dev/fd/1 or /proc/12/fd/1, which is where /dev/stdout leads.
func isDescriptor(resolved string) bool {
	folder := filepath.Dir(resolved)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}
