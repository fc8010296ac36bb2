package resume

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// Report holds the verdicts on the handoffs that a receiver asked about.
type Report struct {
	// Classification is the worst of the handoffs'.
	Classification Classification `json:"classification"`
	// AsOf is the time that they were judged at, in RFC 3339.
	AsOf     string     `json:"as_of"`
	Handoffs []*Verdict `json:"handoffs"`
}

// Tie is a folder with several open handoffs. A file's name or time never breaks it.
type Tie struct {
	Folder string
	Open   []*Verdict
}

// Error says how to break the tie.
func (t *Tie) Error() string {
	return fmt.Sprintf("%d handoffs are open, and none was chosen; name the one to pick up: handofflint resume FILE", len(t.Open))
}

// Text lists the open handoffs for a person, numbered from 1.
func (t *Tie) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d handoffs are open in %s:\n", len(t.Open), report.Plain(t.Folder))
	for i, verdict := range t.Open {
		verdict.writeEntry(&text, fmt.Sprintf("%3d. ", i+1))
	}
	return text.String()
}

// Pick gives a verdict on each file, and on the one open handoff of each folder. Without a path it takes the workspace.
// Where several are open it calls ask. If ask is nil or returns nil, the error is the [*Tie].
func Pick(ctx context.Context, rules []*engine.Rule, options engine.Options, ask func(*Tie) *Verdict, paths ...string) (*Report, error) {
	options.AsOf = timeOf(options)
	files, folders := splitPaths(options.Workspace, paths)
	var verdicts []*Verdict
	if len(files) > 0 {
		named, err := Assess(ctx, rules, options, files...)
		if err != nil {
			return nil, err
		}
		verdicts = named
	}
	for _, folder := range folders {
		found, err := Assess(ctx, rules, options, folder)
		if err != nil {
			return nil, err
		}
		chosen, err := choose(folder, found, ask)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(verdicts, func(v *Verdict) bool { return v.File == chosen.File }) {
			verdicts = append(verdicts, chosen)
		}
	}
	return &Report{Classification: Worst(verdicts), AsOf: options.AsOf.Format(time.RFC3339), Handoffs: verdicts}, nil
}

// splitPaths tells files from folders. Without a workspace, paths start at the working folder.
func splitPaths(workspace *engine.Workspace, paths []string) (files, folders []string) {
	if len(paths) == 0 {
		return nil, []string{"."}
	}
	for _, path := range paths {
		place := path
		if workspace != nil {
			place = workspace.Abs(path)
		}
		info, err := os.Stat(place)
		if path != "-" && err == nil && info.IsDir() {
			folders = append(folders, path)
		} else {
			files = append(files, path)
		}
	}
	return files, folders
}

// choose returns the verdict that a folder stands for.
func choose(folder string, found []*Verdict, ask func(*Tie) *Verdict) (*Verdict, error) {
	open := Open(found)
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(found) == 1:
		return found[0], nil
	case len(open) == 0:
		return noHandoff(folder, len(found)), nil
	}
	tie := &Tie{Folder: folder, Open: open}
	if ask == nil {
		return nil, tie
	}
	chosen := ask(tie)
	if chosen == nil {
		return nil, tie
	}
	return chosen, nil
}
