package records

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/report"
)

// archive is the one subfolder that belongs to a folder of records.
const archive = "archive"

func isMarkdown(name string) bool { return strings.EqualFold(filepath.Ext(name), ".md") }

// stemOf returns a file's name without its folder, and without .md in any letter case.
func stemOf(file string) string {
	name := filepath.Base(file)
	if isMarkdown(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// markdownIn returns the Markdown files in a folder and under its archive, relative to the folder.
func markdownIn(folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && name != "." && !strings.HasPrefix(name+"/", archive+"/"):
			return fs.SkipDir
		case file.Type().IsRegular() && isMarkdown(name):
			names = append(names, filepath.FromSlash(name))
		}
		return nil
	})
	return names, err
}

// match is a record of the same work as a draft.
type match struct {
	*engine.Document
	// fault is the code of the error that makes it invalid, if there is one.
	fault string
	// doubtful marks one with another objective than the draft's, that only a mention ties to it.
	doubtful bool
}

func isDoubtful(drafted, record *handoff.Handoff) bool {
	if !drafted.Objective.Stated() || !record.Objective.Stated() {
		return false
	}
	declared := func(reference string) bool { return slices.Contains(record.Record.References, reference) }
	if slices.ContainsFunc(drafted.Record.References, declared) {
		return false
	}
	return handoff.WorkObjective(drafted.Objective.Text) != handoff.WorkObjective(record.Objective.Text)
}

func (k Keeper) matches(folder string, names []string, draft Draft) ([]match, error) {
	// An issue that the state or the evidence merely mentions must not lead to another record being rewritten.
	identity := Draft{Topic: draft.Topic, Objective: draft.Objective}
	for _, reference := range draft.references() {
		identity.References = append(identity.References, spellings(reference)...)
	}
	drafted, err := k.Linter.LoadBytes(filepath.Join(folder, "handoff.md"), identity.render(k.Now.Format(stampLayout)))
	if err != nil || drafted.Handoff == nil || drafted.Handoff.Record == nil || len(drafted.Handoff.Record.Work) == 0 {
		return nil, err
	}
	wanted := func(work string) bool { return slices.Contains(drafted.Handoff.Record.Work, work) }
	var found []match
	for _, name := range names {
		path := filepath.Join(folder, name)
		document, err := k.Linter.Load(path)
		if err != nil {
			return nil, err
		}
		h := document.Handoff
		if h == nil || h.Record == nil || !slices.ContainsFunc(h.Record.Work, wanted) {
			continue
		}
		faults, err := errorsOf(k.Linter.CheckBytesContext(k.Context, path, document.File.Apply()))
		if err != nil {
			return nil, err
		}
		found = append(found, match{Document: document, doubtful: isDoubtful(drafted.Handoff, document.Handoff)})
		if len(faults) > 0 {
			found[len(found)-1].fault = faults[0].Code
		}
	}
	return found, nil
}

// choose returns the record to update, or nil for a new one. It never breaks a tie.
func (k Keeper) choose(folder string, names []string, draft Draft, choice Choice) (*engine.Document, error) {
	if choice == Separate {
		return nil, nil
	}
	all, err := k.matches(folder, names, draft)
	if err != nil || len(all) == 0 && choice != Reopen {
		return nil, err
	}
	// The closed forerunners of a live record are no rivals to it, nor are superseded ones to the one that ended the work.
	rivals := all
	for _, closed := range [...]handoff.Status{handoff.Superseded, handoff.Complete} {
		rest := slices.DeleteFunc(slices.Clone(rivals), func(m match) bool { return m.Handoff.Status == closed })
		if len(rest) > 0 {
			rivals = rest
		}
	}
	switch {
	case len(rivals) == 0:
		return nil, refuse("no record in %s has this reference or objective, so there is none to reopen; "+
			"leave out --reopen to write a new one", folder)
	case len(rivals) > 1:
		return nil, refuseAmong("several records are of the same work", all,
			"Close all but one with `handofflint supersede OLD NEW` (--reopen too needs a single record), or add --separate to write another.")
	case rivals[0].doubtful:
		return nil, refuseAmong("a record with another objective mentions the same issue or pull request", rivals,
			"If it is the same work, give its reference with --reference and leave out --objective (add --reopen if it is closed). "+
				"If not, add --separate to write another.")
	case rivals[0].fault != "":
		return nil, refuseAmong("the record of this work is invalid", rivals,
			"Mend what `handofflint check` reports in it and run this again (with --reopen if it is closed), or add --separate to write another.")
	case rivals[0].Handoff.Closed() && choice != Reopen:
		return nil, refuseAmong("the record of this work is closed", rivals,
			"Add --reopen to make it active again, or --separate to write another.")
	}
	return rivals[0].Document, nil
}

func refuseAmong(reason string, matches []match, choices string) error {
	var list strings.Builder
	for _, m := range matches {
		state := m.Handoff.StatusText.Text
		if m.fault != "" {
			state = "invalid: " + m.fault
		}
		list.WriteString("  " + report.Plain(m.Path+" ("+state+")") + "\n")
	}
	return refuse("nothing was written, as %s:\n%s%s", reason, list.String(), choices)
}
