package records

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// Find returns the path of the record that a word names by its reference, its topic or a part of the topic, in that order.
// An active record comes before closed ones. A word that is a path, or that fits no record, is returned as it is.
// The records are those in a folder or, without one, those that a search from the working folder finds.
// The record at the path except, if there is one, is never taken.
func (k Keeper) Find(folder, word, except string) (string, error) {
	if word == "-" || exists(word) || slug(word) == "" {
		return word, nil
	}
	all, unreadable, err := k.recordsIn(folder)
	if err != nil {
		return "", err
	}
	all = slices.DeleteFunc(all, func(record *engine.Document) bool { return sameFile(record.Path, except) })
	active := slices.DeleteFunc(slices.Clone(all), func(record *engine.Document) bool { return record.Handoff.Closed() })
	// The word may be the reference of a record that cannot be read, and must not then close another by its topic.
	isReference := slices.ContainsFunc(all, func(record *engine.Document) bool { return hasReference(record.Handoff.Record, word) })
	if len(unreadable) > 0 && !isReference {
		return "", Refuse("%s may mean %s, which %s; mend that, or name the record by its path",
			prose.Quote(word), report.Plain(unreadable[0].Path), report.Plain(whyUnreadable(unreadable[0])))
	}
	for _, fits := range []func(*handoff.Record, string) bool{hasReference, hasTopic, hasInTopic} {
		for _, records := range [][]*engine.Document{active, all} {
			found := slices.DeleteFunc(slices.Clone(records), func(record *engine.Document) bool { return !fits(record.Handoff.Record, word) })
			if len(found) == 1 {
				return filepath.FromSlash(found[0].Path), nil
			}
			if len(found) > 1 {
				return "", ambiguous(word, found)
			}
		}
	}
	return word, nil
}

func hasReference(record *handoff.Record, word string) bool {
	return slices.Contains(record.References, handoff.WorkReference(word))
}

func hasTopic(record *handoff.Record, word string) bool {
	return slices.Equal(prose.Terms(record.Topic.Text), prose.Terms(word))
}

// hasInTopic takes whole words only, and nothing that looks like a mistyped path.
func hasInTopic(record *handoff.Record, word string) bool {
	return !strings.ContainsAny(word, `./\`) && strings.Contains("-"+slug(record.Topic.Text)+"-", "-"+slug(word)+"-")
}

func ambiguous(word string, candidates []*engine.Document) error {
	var list strings.Builder
	for _, record := range candidates {
		list.WriteString("\n  " + report.Plain(record.Path+" ("+record.Handoff.StatusText.Text+")"))
	}
	return fmt.Errorf("%s fits several records; name one by its path:%s", prose.Quote(word), list.String())
}

func (k Keeper) recordsIn(folder string) (records, unreadable []*engine.Document, err error) {
	paths, err := k.candidatesIn(folder)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		document, err := k.Linter.Load(path)
		switch {
		case err != nil:
			return nil, nil, err
		case whyUnreadable(document) != "":
			unreadable = append(unreadable, document)
		case document.Handoff != nil && document.Handoff.Record != nil:
			records = append(records, document)
		}
	}
	return records, unreadable, nil
}

func (k Keeper) candidatesIn(folder string) ([]string, error) {
	if folder == "" || !exists(folder) {
		return k.search()
	}
	names, err := markdownIn(folder)
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names, err
}

func (k Keeper) search() ([]string, error) {
	result, err := k.Linter.CheckContext(k.Context, ".")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, file := range result.Files {
		if _, named := handoff.RecordDate(filepath.Base(file.File)); named || file.Dialect == handoff.DialectRecord {
			paths = append(paths, filepath.FromSlash(file.File))
		}
	}
	return paths, nil
}

// Namesakes returns the other active records in a folder that have a topic.
func (k Keeper) Namesakes(folder, topic, own string) ([]string, error) {
	records, _, err := k.recordsIn(folder)
	var paths []string
	for _, record := range records {
		if !record.Handoff.Closed() && hasTopic(record.Handoff.Record, topic) && !sameFile(record.Path, own) {
			paths = append(paths, record.Path)
		}
	}
	return paths, err
}
