package records

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
)

// Completion is what a user says on completing a record.
type Completion struct {
	// Evidence goes after what the record lists.
	Evidence string
	// Resolved says that the blockers which the record still lists are resolved.
	Resolved bool
}

// Complete closes an active record that has evidence, or is given some, and that nothing blocks.
func (k Keeper) Complete(path string, completion Completion) error {
	if err := checkText(field{"--evidence", completion.Evidence}); err != nil {
		return err
	}
	k.lock = lockRecords(filepath.Dir(path))
	defer k.lock.Unlock()
	document, err := k.loadActive(path)
	if err != nil {
		return err
	}
	marks, err := k.resolveBlockers(document, completion.Resolved)
	if err != nil {
		return err
	}
	var sections []field
	if isEvidence(completion.Evidence) {
		sections = append(sections, field{handoff.EvidenceSection, sectionText(completion.Evidence)})
	} else if len(document.Handoff.Evidence) == 0 {
		return Refuse("%s lists no evidence, so it stays active; with --evidence or under %q, "+
			"say what was run and what it showed, or that nothing was run, and why", path, handoff.EvidenceSection)
	}
	write := extendSection
	if isFiller(sectionOf(document.File, handoff.EvidenceSection).text) {
		write = setSection
	}
	return k.saveWith(write, document, []field{{"status", "completed"}, {"completed", k.stamp(document)}}, sections, marks...)
}

// isEvidence refuses a filler such as "TBD" or "none".
func isEvidence(text string) bool { return handoff.Value{Text: oneLine(text)}.IsText() }

// Supersede closes an active record in favour of another, which it leaves as it is, and returns that one's path.
// A successor that is not found as a path is looked for beside the old record, by its name and then as [Keeper.Find] does.
func (k Keeper) Supersede(path, successor string) (string, error) {
	k.lock = lockRecords(filepath.Dir(path))
	defer k.lock.Unlock()
	document, err := k.loadActive(path)
	if err != nil {
		return "", err
	}
	if !exists(successor) {
		successor = cmp.Or(fileBeside(path, successor), successor)
	}
	successor, err = k.Find(filepath.Dir(path), successor, path) // the old record may well have the same topic
	if err != nil {
		return "", err
	}
	if _, err := k.loadActive(successor); err != nil {
		return "", err
	}
	link, err := linkTo(path, successor)
	if err != nil {
		return "", err
	}
	return successor, k.save(document, []field{{"status", "superseded"}, {"superseded", k.stamp(document)}, {"superseded_by", link}}, nil)
}

// fileBeside returns the Markdown file that a name, with or without its extension, means in a record's folder, or nothing.
func fileBeside(record, name string) string {
	named := filepath.Join(filepath.Dir(record), name)
	for _, file := range [...]string{named, named + ".md", named + ".MD"} {
		if isMarkdown(file) && exists(file) {
			return file
		}
	}
	return ""
}

// linkTo returns the way from a record to its successor, if broken_successor can follow it.
func linkTo(path, successor string) (string, error) {
	from, err := realPath(filepath.Dir(path))
	if err != nil {
		return "", Refusal{err}
	}
	to, err := realPath(filepath.Dir(successor))
	if err != nil {
		return "", Refusal{err}
	}
	way, err := filepath.Rel(from, to)
	way, name := filepath.ToSlash(way), filepath.Base(successor)
	near := way == "." || strings.HasPrefix(way+"/", archive+"/") || way == ".." && filepath.Base(from) == archive
	switch {
	case sameFile(path, successor):
		return "", Refuse("a record cannot supersede itself")
	case err != nil || !near:
		return "", Refuse("%s lies neither beside %s nor under its archive/, so no reader would find it", successor, path)
	case !isMarkdown(name) || strings.ContainsAny(name, `#|[]\`):
		return "", Refuse("no link can name %s; rename it like handoff-YYYY-MM-DD-topic-slug.md", successor)
	}
	return strings.TrimPrefix(way+"/"+name, "./"), nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
