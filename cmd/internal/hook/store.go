package hook

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
)

// keptFor is how long an entry outlives its last use.
const keptFor = 30 * 24 * time.Hour

// entry is something that one hook leaves for a later one, in the user's cache.
// Each is a file of its own, so that agents who run at the same time need no lock.
type entry struct{ name string }

// entryFor names an entry by a digest, so that a key may hold any text: a session's id could be "../x".
func entryFor(key ...string) entry { return entry{digest(key...) + ".json"} }

func digest(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

func storeFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "handofflint", "hooks"), err
}

// load fills in a value, and renews the entry. One that is damaged or has expired counts as none.
func (e entry) load(value any) bool {
	folder, err := storeFolder()
	if err != nil {
		return false
	}
	path := filepath.Join(folder, e.name)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || hasExpired(info) {
		return false
	}
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, value) != nil {
		return false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it expires early
	return true
}

// save writes the entry, unless it is there already.
func (e entry) save(value any) error {
	if err := e.put(value, atomicfile.Create); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// write replaces the entry.
func (e entry) write(value any) error { return e.put(value, atomicfile.Write) }

func (e entry) put(value any, writeFile func(string, []byte) error) error {
	folder, err := storeFolder()
	if err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return writeFile(filepath.Join(folder, e.name), data)
}

func hasExpired(info fs.FileInfo) bool { return time.Since(info.ModTime()) > keptFor }

// removeExpired tidies the store. What it cannot remove is left for the next time.
func removeExpired() {
	folder, err := storeFolder()
	if err != nil {
		return
	}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if info, err := file.Info(); err == nil && hasExpired(info) {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
