package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	staleAfter = 10 * time.Second
	// patience outlasts a lock whose holder has died.
	patience = staleAfter + 2*time.Second
)

// Locked does some work while it holds the lock on a name: the directory <name>.lock in the list's folder.
func (l *List) Locked(ctx context.Context, name string, work func() error) error {
	lock := filepath.Join(l.Dir, name+".lock")
	for deadline := time.Now().Add(patience); ; {
		err := os.Mkdir(lock, 0o777)
		switch {
		case err == nil:
			defer os.Remove(lock)
			return work()
		case !errors.Is(err, fs.ErrExist):
			return fmt.Errorf("cannot lock %s: %w", name, err)
		case time.Now().After(deadline):
			return fmt.Errorf("another program holds the lock %s", lock)
		case isStale(lock):
			breakLock(lock)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func isStale(lock string) bool {
	info, err := os.Lstat(lock)
	return err == nil && time.Since(info.ModTime()) > staleAfter
}

// breakLock removes a stale lock under a lock of its own. Otherwise, of two who
// both found it stale, the slower would remove the one that the faster has just made.
// A removal that fails shows as a lock that stays held.
func breakLock(lock string) {
	guard := lock + ".lock"
	if os.Mkdir(guard, 0o777) != nil {
		if isStale(guard) {
			_ = os.Remove(guard)
		}
		return
	}
	defer os.Remove(guard)
	if isStale(lock) {
		_ = os.Remove(lock)
	}
}
