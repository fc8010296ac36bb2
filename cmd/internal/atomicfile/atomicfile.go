// Package atomicfile writes files whole or not at all.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// ErrChanged says that the file is no longer what was read.
var ErrChanged = errors.New("the file changed since it was read, so nothing was written; run the command again")

// Write creates or replaces a regular file, keeping its mode. A symlink's target is replaced.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return stage(path, data, func(temporary string) error { return os.Rename(temporary, path) })
}

// Create writes a file that must not exist yet; if it does, the error is [fs.ErrExist].
func Create(path string, data []byte) error {
	return stage(path, data, func(temporary string) error {
		if err := os.Link(temporary, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		return reserveAndRename(temporary, path)
	})
}

// reserveAndRename stands in for a hard link where the file system has none.
func reserveAndRename(temporary, path string) error {
	reserved, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = reserved.Close()
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(path) // the first error is the one to tell
	}
	return err
}

// Replace writes a regular file anew, unless its content is no longer old.
func Replace(path string, old, data []byte) error {
	return Lock{}.Replace(path, old, data)
}

// Replace is [Replace] for the holder of a lock, who would otherwise wait for itself.
func (l Lock) Replace(path string, old, data []byte) error {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", path)
	}
	return stage(path, data, func(temporary string) error {
		// The lock keeps out our own kind. The comparison comes last, to leave any other writer as little time as can be.
		if folder := filepath.Dir(path); !l.holds(folder) {
			defer LockFolder(folder).Unlock()
		}
		current, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if !bytes.Equal(current, old) {
			return ErrChanged
		}
		return os.Rename(temporary, path)
	})
}

// write is a variable so that tests can stop a write halfway.
var write = (*os.File).Write

func stage(path string, data []byte, commit func(temporary string) error) error {
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return blame(path, err)
	}
	defer os.Remove(temporary)
	if info, statErr := os.Stat(path); statErr == nil {
		keepOwner(file, info)
		err = file.Chmod(info.Mode())
	}
	if err == nil {
		_, err = write(file, data)
	}
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		return blame(path, err)
	}
	return blame(path, commit(temporary))
}

// blame names the file that the user asked for, not the temporary one.
func blame(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
