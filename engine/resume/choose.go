package resume

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// Report holds the verdicts on the handoffs that a receiver asked about.
type Report struct {
	// Classification is the worst of the handoffs'.
	Classification Classification `json:"classification"`
	// AsOf is the time that they were judged at, in RFC 3339.
	AsOf     string     `json:"as_of"`
	Handoffs []*Verdict `json:"handoffs"`
	// SetAside holds the handoffs that were passed over in a folder.
	SetAside []Entry `json:"set_aside"`
	// Program is that of the [Receiver].
	Program string `json:"-"`
}

// Tie is a folder with several open handoffs. A file's name or time never breaks it.
type Tie struct {
	Folder string
	Open   []*Verdict

	// SetAside holds the folder's other handoffs.
	SetAside []Entry
	// Program is that of the [Receiver].
	Program string
}

// Error says how to break the tie.
func (t *Tie) Error() string {
	return fmt.Sprintf("%d handoffs are open, and none was chosen; name the one to pick up: %s resume FILE", len(t.Open), t.Program)
}

// Pick gives a verdict on each file, and on the [Relevant] handoff of each folder.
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
		chosen, err := r.choose(ctx, folder, found, ask)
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
func (r Receiver) choose(ctx context.Context, folder string, found []*Verdict, ask func(*Tie) *Verdict) (*Verdict, error) {
	relevant := Relevant(found)
	switch {
	case len(relevant) == 1:
		return relevant[0], nil
	case len(found) == 1:
		return found[0], nil
	case len(relevant) == 0 || relevant[0].IsOvertaken():
		return r.noHandoff(ctx, folder, found), nil
	}
	tie := &Tie{Folder: folder, Open: relevant, SetAside: setAside(found, relevant...), Program: r.program()}
	if ask == nil {
		return nil, tie
	}
	if chosen := ask(tie); chosen != nil {
		return chosen, nil
	}
	return nil, tie
}

// Relevant returns the open handoffs that have the best claim to be picked up: those that name the branch which is checked out,
// and then the current ones before those in doubt, and those before the overtaken. One that was replaced has none.
func Relevant(found []*Verdict) []*Verdict {
	left := slices.DeleteFunc(slices.Clone(found), func(v *Verdict) bool { return v.IsClosed() || v.isReplaced() })
	for _, prefers := range []func(*Verdict) bool{
		// An overtaken one that names this branch still goes before those that are about another.
		func(v *Verdict) bool { return !v.read.history().NamesAnotherBranch },
		func(v *Verdict) bool { return !v.IsOvertaken() },
		func(v *Verdict) bool { return v.read.history().NamesBranch },
		func(v *Verdict) bool { return !v.InDoubt },
	} {
		if slices.ContainsFunc(left, prefers) {
			left = slices.DeleteFunc(left, func(v *Verdict) bool { return !prefers(v) })
		}
	}
	return left
}

// setAside returns the handoffs other than those that were kept.
func setAside(found []*Verdict, kept ...*Verdict) (aside []Entry) {
	for _, verdict := range found {
		if !slices.Contains(kept, verdict) {
			aside = append(aside, verdict.Listed())
		}
	}
	return aside
}

// noHandoff returns the verdict on a folder whose handoffs, if it has any, are all closed or overtaken.
func (r Receiver) noHandoff(ctx context.Context, folder string, found []*Verdict) *Verdict {
	v := &Verdict{Classification: Operational, Keys: []Key{}, Steps: []Step{}, Issues: []engine.Issue{}}
	v.File, v.State = folder, Invalid
	v.Currency = newCurrency(handoff.UnknownCurrency, "there is no handoff to judge")
	for _, check := range v.Checks.All() {
		check.skip("there is nothing to check")
	}
	command := func(args string) string { return "`" + r.program() + " " + args + "`" }
	writeOne := "To leave a handoff, write a HANDOFF.md with a goal and next steps, or start one with " + command("new TOPIC") + "."
	v.Escalation = "Ask whoever sent you which work is meant."
	switch {
	case slices.ContainsFunc(found, func(v *Verdict) bool { return !v.IsClosed() }):
		v.State, v.Currency = Active, newCurrency(handoff.Overtaken, "the work has moved on from every open handoff here")
		v.Checks.Repository.fail(fmt.Sprintf("all %d handoffs here are overtaken or closed", len(found)))
		v.Answer = "Check first: the work has moved on from every open handoff here."
		v.RecoverySteps = []string{"See the evidence, and any steps that are left, with " + command("resume FILE") + "."}
	case len(found) > 0:
		v.State = Completed
		v.Checks.Replay.fail(fmt.Sprintf("all %d handoffs here are closed", len(found)))
		v.Answer, v.RecoverySteps = "There is nothing to pick up: every handoff here is closed.", []string{writeOne}
	default:
		v.Classification = Critical
		v.Checks.Schema.fail("no handoff was found")
		v.Answer = "There is no handoff here."
		nameIt := "If you expected one, name its file; " + command("check --verbose") + " says what a search left out."
		v.RecoverySteps = []string{nameIt, writeOne}
	}
	if places := r.Elsewhere(ctx, folder); len(places) > 0 {
		v.Answer += "\nOpen elsewhere: " + prose.List(places, "and") + "."
	}
	return v
}
