// Package records keeps living records: it writes, updates, closes and claims them.
// Each change is a set of edits to the bytes that were read, and is read back before it is written.
package records

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// Refusal is a change that was not made. Any other error is about usage or configuration.
type Refusal struct{ error }

// Unwrap returns the cause.
func (r Refusal) Unwrap() error { return r.error }

// Refuse returns a [Refusal].
func Refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// Keeper makes changes at one moment.
type Keeper struct {
	// Context ends the checks that come before a write.
	Context context.Context
	// Linter has no as-of time: a record may be changed however old it is.
	Linter *engine.Linter
	// Now is written in its own zone.
	Now time.Time
	// FromClock says that Now is the local time, not one that was asked for.
	FromClock bool

	lock atomicfile.Lock // held for the length of one change
}

const stampLayout = "2006-01-02 15:04"

// stamp returns the time to write into a record. Stamps have no zone, so a record
// begun further east may seem to lie ahead; its own time then stands in for the clock's.
func (k Keeper) stamp(document *engine.Document) string {
	now, created := k.Now.Format(stampLayout), document.Handoff.Record.Created
	if k.FromClock && created.Valid && now < created.Text && !created.Earliest.After(k.Now) {
		return created.Text
	}
	return now
}

// loadActive reads a record that is open to change.
func (k Keeper) loadActive(path string) (*engine.Document, error) {
	if path == "-" {
		return nil, errors.New("a record is a file, so standard input will not do")
	}
	document, err := k.Linter.Load(path)
	switch {
	case err != nil:
		return nil, err
	case document.File.Fault != nil && !exists(path):
		return nil, Refuse("%q is no file, nor the reference or topic of a record; the command `list` shows them", path)
	case document.File.Fault != nil:
		return nil, Refuse("%s cannot be read: %w", path, document.File.Fault)
	case document.Handoff == nil || document.Handoff.Record == nil:
		return nil, Refuse("%s is not a record (its dialect is %s); a record has type: handoff and a status in its frontmatter",
			path, document.Dialect)
	case document.Handoff.Closed():
		return nil, Refuse("%s is %s, not active", path, document.Handoff.StatusText.Text)
	case document.Handoff.Status != handoff.InProgress:
		return nil, Refuse("%s has no valid status; write status: active", path)
	}
	return document, nil
}

// save makes the changes, and stamps the record as updated.
func (k Keeper) save(document *engine.Document, keys []field, sections []field) error {
	return k.saveWith(setSection, document, keys, sections)
}

func (k Keeper) saveWith(write sectionWriter, document *engine.Document, keys []field, sections []field, more ...tree.Edit) error {
	path := filepath.FromSlash(document.Path)
	if err := writable(filepath.Dir(path)); err != nil {
		return err
	}
	keys = append([]field{{"updated", k.stamp(document)}}, keys...)
	edits, err := editsFor(document.File, keys, sections, write)
	if err != nil {
		return Refuse("%s was not changed: %w", path, err)
	}
	old, changed := document.File.Apply(), document.File.Apply(append(more, edits...)...)
	if err := k.vet(path, old, changed); err != nil {
		return err
	}
	if err := readsBack(old, changed, keys, sections); err != nil {
		return Refuse("%s was not changed: %w; edit it by hand", path, err)
	}
	if err := k.lock.Replace(path, old, changed); err != nil {
		return Refusal{err}
	}
	return nil
}

// vet refuses content that has an error which the old content, if there is any, did not have.
func (k Keeper) vet(path string, old, changed []byte) error {
	known := map[string]int{}
	if old != nil {
		before, err := errorsOf(k.Linter.CheckBytesContext(k.Context, path, old))
		if err != nil {
			return err
		}
		for _, finding := range before {
			known[finding.Code]++
		}
	}
	after, err := errorsOf(k.Linter.CheckBytesContext(k.Context, path, changed))
	for _, finding := range after {
		known[finding.Code]--
		// The file's name is made from the topic, and may hold the secret too.
		if known[finding.Code] < 0 && finding.HasTag(tag.Secret) {
			return Refuse("nothing was written, as the record would hold a secret: %s: %s", finding.Code, finding.Message)
		}
		if known[finding.Code] < 0 {
			return Refuse("nothing was written, as %s would be invalid: %s: %s", path, finding.Code, finding.Message)
		}
	}
	return err
}

func errorsOf(report *engine.Report, err error) ([]engine.Finding, error) {
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Collect(report.Findings()), func(f engine.Finding) bool { return f.Severity != engine.Error }), nil
}

// writable also honours a read-only mode that the superuser could ignore.
func writable(folder string) error {
	info, err := os.Stat(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Refuse("the folder %s does not exist; create it, or name the right one", folder)
	case err != nil:
		return Refusal{err}
	case !info.IsDir():
		return Refuse("%s is not a folder", folder)
	case info.Mode().Perm()&0o222 == 0:
		return Refuse("the folder %s is read-only", folder)
	}
	return nil
}
