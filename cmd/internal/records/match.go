package records

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/report"
)

// match is a record that is, or may be, of the same work as a draft.
type match struct {
	*engine.Document
	// fault is the code of the error that makes it invalid, if there is one.
	fault string
	// doubt says why it may be of other work.
	doubt string
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(work string) bool { return slices.Contains(b, work) })
}

// doubtOf says why a record that shares something with a draft may still be of other work, or nothing.
func doubtOf(drafted, record *handoff.Handoff) string {
	given, declared := drafted.Record.References, record.Record.References
	objective := handoff.WorkObjective(drafted.Objective.Text)
	switch {
	case overlap(given, declared):
		return ""
	case objective == "" || objective != handoff.WorkObjective(record.Objective.Text):
		return "an issue or pull request is only mentioned"
	case len(given) > 0 && len(declared) > 0:
		return "the same objective, but another reference"
	case len(given)+len(declared) > 0 && !hasTopic(record.Record, drafted.Record.Topic.Text):
		return "the same objective, but another topic, and no reference in common"
	}
	return ""
}

// identityOf reads what identifies a draft's work as a record would say it. It returns nil if nothing does.
func (k Keeper) identityOf(folder string, draft Draft) (*handoff.Handoff, error) {
	identity := Draft{Topic: draft.Topic, Objective: draft.Objective}
	for _, reference := range draft.references() {
		identity.References = append(identity.References, spellings(reference)...)
	}
	drafted, err := k.Linter.LoadBytes(filepath.Join(folder, "handoff.md"), identity.render(k.Now.Format(stampLayout)))
	if err != nil || drafted.Handoff == nil || drafted.Handoff.Record == nil || len(drafted.Handoff.Record.Work) == 0 {
		return nil, err
	}
	return drafted.Handoff, nil
}

// matches returns the records that are certainly of a draft's work, and those that may be.
func (k Keeper) matches(folder string, names []string, draft Draft) (certain, doubtful []match, err error) {
	drafted, err := k.identityOf(folder, draft)
	if drafted == nil {
		return nil, nil, err
	}
	for _, name := range names {
		path := filepath.Join(folder, name)
		document, err := k.Linter.Load(path)
		if err != nil {
			return nil, nil, err
		}
		if why := whyUnreadable(document); why != "" {
			doubtful = append(doubtful, match{Document: document, doubt: why})
			continue
		}
		h := document.Handoff
		if h == nil || h.Record == nil || !overlap(drafted.Record.Work, slices.Concat(h.Record.Work, h.Record.Mentions)) {
			continue
		}
		if doubt := doubtOf(drafted, h); doubt != "" {
			// Closed work that may be other work is in nobody's way.
			if !h.Closed() {
				doubtful = append(doubtful, match{Document: document, doubt: doubt})
			}
			continue
		}
		faults, err := errorsOf(k.Linter.CheckBytesContext(k.Context, path, document.File.Apply()))
		if err != nil {
			return nil, nil, err
		}
		certain = append(certain, match{Document: document})
		if len(faults) > 0 {
			certain[len(certain)-1].fault = faults[0].Code
		}
	}
	return certain, doubtful, nil
}

// choose returns the record to update, or nil for a new one. It never breaks a tie, nor settles a doubt.
func (k Keeper) choose(folder string, names []string, draft Draft, choice Choice) (*engine.Document, error) {
	if choice == Separate {
		return nil, nil
	}
	all, doubtful, err := k.matches(folder, names, draft)
	if err != nil {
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
	case len(rivals) == 0 && len(doubtful) > 0:
		return nil, refuseAmong("this work may have a record already", doubtful,
			"If that is the same work, make sure that it can be read and has the reference in its frontmatter, and give that with --reference. "+
				"If not, add --separate to write another.")
	case len(rivals) == 0 && choice != Reopen:
		return nil, nil
	case len(rivals) == 0:
		return nil, Refuse("no record in %s has this reference or objective, so there is none to reopen; "+
			"leave out --reopen to write a new one", folder)
	case len(rivals) > 1:
		return nil, refuseAmong("several records are of the same work", all,
			"Close all but one with the command `supersede OLD NEW` (--reopen too needs a single record), or add --separate to write another.")
	case rivals[0].fault != "":
		return nil, refuseAmong("the record of this work is invalid", rivals,
			"Mend what a check reports in it and run this again (with --reopen if it is closed), or add --separate to write another.")
	case rivals[0].Handoff.Closed() && choice != Reopen:
		return nil, refuseAmong("the record of this work is closed", rivals,
			"Add --reopen to make it active again, or --separate to write another.")
	}
	return rivals[0].Document, nil
}

func (m match) state() string {
	switch {
	case m.doubt != "":
		return m.doubt
	case m.fault != "":
		return "invalid: " + m.fault
	}
	return m.Handoff.StatusText.Text
}

func refuseAmong(reason string, matches []match, choices string) error {
	var list strings.Builder
	for _, m := range matches {
		list.WriteString("  " + report.Plain(m.Path+" ("+m.state()+")") + "\n")
	}
	return Refuse("nothing was written, as %s:\n%s%s", reason, list.String(), choices)
}
