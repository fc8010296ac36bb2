// Package baseline holds the two ways to set known findings aside: a baseline file, and comments in the document.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
)

const (
	version = 1
	// maxBytes has room for half a million findings.
	maxBytes = 64 << 20
)

// Baseline is a set of old findings to hide, and what one run has learnt of them. It holds hashes, and none of a
// document's text. It is safe for concurrent use.
type Baseline struct {
	// The file's paths are relative to its folder, which is kept as it was named and without symlinks.
	folder, realFolder string

	mutex sync.Mutex
	// matched has a key for each entry, and says whether it has hidden a finding.
	matched map[entry]bool
	// checked says, for each file that was, whether an entry of a code could have matched.
	checked map[string]func(code string) bool
}

type entry struct {
	File        string `json:"file"`
	Code        string `json:"code"`
	Fingerprint string `json:"fingerprint"`
}

type storedFile struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// New returns an empty baseline for an absolute path.
func New(path string) *Baseline {
	folder := filepath.Dir(path)
	return &Baseline{folder: folder, realFolder: workspace.Real(folder), matched: map[entry]bool{}, checked: map[string]func(string) bool{}}
}

// Read reads the baseline at an absolute path. The name is for messages.
func Read(path, name string) (*Baseline, error) {
	data, err := workspace.ReadFile(workspace.Real(path), maxBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", name, err)
	}
	var stored storedFile
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &stored); err != nil {
		return nil, fmt.Errorf("%s is not a baseline (%w); mend it, or delete it and write it anew with --write-baseline", name, err)
	}
	if stored.Version != version {
		return nil, fmt.Errorf("%s is a baseline of version %d, and this handofflint reads version %d", name, stored.Version, version)
	}
	b := New(path)
	for _, known := range stored.Findings {
		b.matched[known] = false
	}
	return b, nil
}

// Holds reports whether the baseline has a finding of the file at an absolute path.
func (b *Baseline) Holds(path, code string, keys Keys) bool {
	names := b.namesOf(path)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, name := range names {
		for _, key := range [...]string{keys.Stored, keys.Fingerprint, keys.unstarred} {
			if _, ok := b.matched[entry{name, code, key}]; ok {
				b.matched[entry{name, code, key}] = true
				return true
			}
		}
	}
	return false
}

// Add makes the baseline hold a finding.
func (b *Baseline) Add(path, code, storedKey string) {
	name := b.namesOf(path)[0]
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.matched[entry{name, code, storedKey}] = true
}

// NoteChecked says which of a file's entries the run can speak for. A rule that did not run says nothing of its own.
func (b *Baseline) NoteChecked(path string, ran func(code string) bool) {
	names := b.namesOf(path)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, name := range names {
		b.checked[name] = ran
	}
}

// namesOf returns the names that a file may be stored under, the right one first. Either the
// file or the baseline may have been named through a symlink, and a stored name may spell that way.
func (b *Baseline) namesOf(path string) [2]string {
	spelt, inside := workspace.Relative(b.realFolder, path)
	name, isBelow := workspace.Relative(b.folder, path)
	switch {
	case !isBelow && inside:
		name = spelt
	case !isBelow:
		name, _ = workspace.Relative(b.realFolder, filepath.Join(workspace.Real(filepath.Dir(path)), filepath.Base(path)))
	}
	storable := func(name string) string { return strings.ToValidUTF8(secret.Redact(name), "\uFFFD") }
	return [...]string{storable(name), storable(spelt)}
}

// isObsolete reports an entry whose finding is mended, or whose file is gone.
func (b *Baseline) isObsolete(known entry) bool {
	if b.matched[known] {
		return false
	}
	if ran, checked := b.checked[known.File]; checked {
		return ran(known.Code)
	}
	_, err := os.Lstat(filepath.Join(b.realFolder, known.File))
	return errors.Is(err, fs.ErrNotExist)
}

// Count returns how many entries are obsolete, and how many there are. Call it when the run is over.
func (b *Baseline) Count() (obsolete, all int) {
	for known := range b.matched {
		if b.isObsolete(known) {
			obsolete++
		}
	}
	return obsolete, len(b.matched)
}

// Encode returns the file's content, without the obsolete entries. Call it when the run is over.
func (b *Baseline) Encode() ([]byte, error) {
	kept := slices.DeleteFunc(slices.AppendSeq([]entry{}, maps.Keys(b.matched)), b.isObsolete)
	slices.SortFunc(kept, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Code, b.Code), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	data, err := json.MarshalIndent(storedFile{version, kept}, "", "  ")
	return append(data, '\n'), err
}
