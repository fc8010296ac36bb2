package resume

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine"
)

// Report holds the verdicts on the handoffs that a receiver asked about.
type Report struct {
	// Classification is the worst of the handoffs'.
	Classification Classification `json:"classification"`
	// AsOf is the time that they were judged at, in RFC 3339.
	AsOf     string     `json:"as_of"`
	Handoffs []*Verdict `json:"handoffs"`
	// SetAside holds the closed and overtaken handoffs that were passed over in a folder.
	SetAside []Entry `json:"set_aside"`
	// Program is that of the [Receiver].
	Program string `json:"-"`
}

// Tie is a folder with several open handoffs. A file's name or time never breaks it.
type Tie struct {
	Folder string
	Open   []*Verdict

	// SetAside holds the folder's closed and overtaken handoffs.
	SetAside []Entry
	// Program is that of the [Receiver].
	Program string
}

// Error says how to break the tie.
func (t *Tie) Error() string {
	return fmt.Sprintf("%d handoffs are open, and none was chosen; name the one to pick up: %s resume FILE", len(t.Open), t.Program)
}

// Pick gives a verdict on each file, and on the handoff that is left in each folder once the closed and overtaken ones are set aside.
// Without a path it takes the workspace. Where several are left it calls ask. If ask is nil or returns nil, the error is the [*Tie].
func (r Receiver) Pick(ctx context.Context, request engine.Request, ask func(*Tie) *Verdict) (*Report, error) {
	r.Options.AsOf = r.now()
	files, folders := splitPaths(r.Options.Workspace, request.Paths)
	if len(request.Paths)+len(request.Unsaved) == 0 {
		folders = []string{"."}
	}
	var verdicts []*Verdict
	aside := []Entry{}
	if len(files)+len(request.Unsaved) > 0 {
		request.Paths = files
		named, err := r.Assess(ctx, request)
		if err != nil {
			return nil, err
		}
		verdicts = named
	}
	for _, folder := range folders {
		request.Paths, request.Unsaved = []string{folder}, nil
		found, err := r.Assess(ctx, request)
		if err != nil {
			return nil, err
		}
		chosen, err := r.choose(folder, found, ask)
		if err != nil {
			return nil, err
		}
		aside = append(aside, setAside(found, chosen)...)
		if !slices.ContainsFunc(verdicts, func(v *Verdict) bool { return v.File == chosen.File }) {
			verdicts = append(verdicts, chosen)
		}
	}
	return &Report{
		Classification: Worst(verdicts), AsOf: r.Options.AsOf.Format(time.RFC3339), Handoffs: verdicts, SetAside: aside, Program: r.program(),
	}, nil
}

// splitPaths tells files from folders. Without a workspace, paths start at the working folder.
func splitPaths(workspace *engine.Workspace, paths []string) (files, folders []string) {
	for _, path := range paths {
		place := path
		if workspace != nil {
			place = workspace.Abs(path)
		}
		info, err := os.Stat(place)
		if err == nil && info.IsDir() {
			folders = append(folders, path)
		} else {
			files = append(files, path)
		}
	}
	return files, folders
}

// choose returns the verdict that a folder stands for.
func (r Receiver) choose(folder string, found []*Verdict, ask func(*Tie) *Verdict) (*Verdict, error) {
	open := slices.DeleteFunc(slices.Clone(found), (*Verdict).IsClosed)
	live := slices.DeleteFunc(slices.Clone(open), (*Verdict).IsOvertaken)
	// Where none is live, the last of a series still says best where the work stood.
	unreplaced := slices.DeleteFunc(slices.Clone(open), (*Verdict).isReplaced)
	switch {
	case len(live) == 1:
		return live[0], nil
	case len(found) == 1:
		return found[0], nil
	case len(live) == 0 && len(unreplaced) == 1:
		return unreplaced[0], nil
	case len(live) == 0:
		return r.noHandoff(folder, len(found)-len(open), len(open)), nil
	}
	tie := &Tie{Folder: folder, Open: live, SetAside: setAside(found, nil), Program: r.program()}
	if ask == nil {
		return nil, tie
	}
	chosen := ask(tie)
	if chosen == nil {
		return nil, tie
	}
	return chosen, nil
}

// setAside returns the closed and overtaken handoffs, other than the chosen one.
func setAside(found []*Verdict, chosen *Verdict) []Entry {
	var aside []Entry
	for _, verdict := range found {
		if verdict != chosen && (verdict.IsClosed() || verdict.IsOvertaken()) {
			aside = append(aside, verdict.Listed())
		}
	}
	return aside
}
