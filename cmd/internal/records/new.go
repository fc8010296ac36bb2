package records

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
)

// Choice says what to do when records of the same work are there already.
type Choice int

// The choices.
const (
	UpdateActive Choice = iota // update the one active record, and refuse in any other case
	Reopen                     // also make the one closed record active again
	Separate                   // write another record
)

// Outcome is what New did.
type Outcome string

// The outcomes.
const (
	Created  Outcome = "Created"
	Updated  Outcome = "Updated"
	Reopened Outcome = "Reopened"
)

// New writes a record in the folder, or updates the one that is about the same work. It returns the record's path.
func (k Keeper) New(folder string, draft Draft, choice Choice) (string, Outcome, error) {
	if err := draft.validate(); err != nil {
		return "", "", err
	}
	if err := writable(folder); err != nil {
		return "", "", err
	}
	k.lock = lockRecords(folder)
	defer k.lock.Unlock()
	for {
		names, err := markdownIn(folder)
		if err != nil {
			return "", "", Refuse("cannot read the records: %w", err)
		}
		found, err := k.choose(folder, names, draft, choice)
		if err != nil {
			return "", "", err
		}
		if found != nil {
			outcome, err := k.update(found, draft)
			return filepath.FromSlash(found.Path), outcome, err
		}
		// Whoever took the name meanwhile may have written of the same work, so look again.
		if path, err := k.create(folder, names, draft); !errors.Is(err, fs.ErrExist) {
			return path, Created, err
		}
	}
}

func (k Keeper) create(folder string, names []string, draft Draft) (string, error) {
	taken := map[string]bool{}
	for _, name := range names {
		taken[stemOf(name)] = true
	}
	stem := "handoff-" + k.Now.Format(time.DateOnly) + "-" + slug(draft.Topic)
	name := stem + ".md"
	// A name in the archive is taken too, as a link names a record by its stem.
	for n := 2; taken[stemOf(name)] || exists(filepath.Join(folder, name)); n++ {
		name = fmt.Sprintf("%s-%d.md", stem, n)
	}
	path, content := filepath.Join(folder, name), draft.render(k.Now.Format(stampLayout))
	if err := k.vet(path, nil, content); err != nil {
		return "", err
	}
	if err := atomicfile.Create(path, content); err != nil {
		return "", Refusal{err}
	}
	return path, nil
}

func (k Keeper) update(document *engine.Document, draft Draft) (Outcome, error) {
	outcome := Updated
	var keys []field
	if document.Handoff.Closed() {
		keys, outcome = append(keys, field{"status", "active"}), Reopened
	}
	added, err := keysFor(draft.references(), document)
	if err != nil {
		return "", err
	}
	sections, checksums, err := revise(document, draft)
	if err != nil {
		return "", err
	}
	keys = slices.Concat(keys, added, draft.notes(document.File.Frontmatter))
	if len(sections) > 0 {
		keys = append(keys, checksums)
	}
	return outcome, k.save(document, keys, sections)
}
