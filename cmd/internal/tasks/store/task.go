package store

import (
	"io/fs"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Status is how far a task has come.
type Status string

// The statuses.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
)

// Task is one file of a list. Secrets are starred out in its fields; see [Task.RealText].
type Task struct {
	ID, Subject, Description, Owner string
	Status                          Status
	BlockedBy                       []string
	// Unchecked holds the open items of the description's checklist, and Checked counts the others.
	Unchecked []string
	Checked   int

	Kind Kind
	// PullRequest is the number that a PRLinked task belongs to, or 0.
	PullRequest int
	// Declared is set when the task gives that number as its own, and does not just mention it.
	Declared bool
	// References holds every pull request that a PRLinked task names, lowest number first.
	References []Reference
	// Target is the folder of the project that a Handoff belongs to.
	Target string

	// Internal is set when Claude Code leaves the task out of its list.
	Internal bool
	// Fault says why Claude Code cannot read the file. The other fields then hold what could be made out.
	Fault string

	data []byte
	info fs.FileInfo
}

func (t *Task) fill(model *handoff.Handoff, metadata *tree.Node) {
	t.Subject, t.Description = model.Task.Subject.Text, model.Task.Description.Text
	t.Owner, t.Status = model.Owner.Text, Status(model.StatusText.Text)
	t.Internal = model.Task.Internal != nil
	for _, id := range model.Task.BlockedBy {
		t.BlockedBy = append(t.BlockedBy, id.Text)
	}
	for _, item := range model.Criteria {
		if item.Unmet() {
			t.Unchecked = append(t.Unchecked, item.Text)
		} else {
			t.Checked++
		}
	}
	t.classify(metadata)
}

// RealText returns the subject and description with their secrets. They are not for printing.
func (t *Task) RealText() (subject, description string) {
	root := t.file().Root
	return text(root.Get("subject")), text(root.Get("description"))
}

func (t *Task) file() *tree.File { return tree.Parse(t.ID+".json", t.data) }

func text(node *tree.Node) string {
	if node == nil {
		return ""
	}
	return node.Text
}

// Is reports whether the task is readable and has that status.
func (t *Task) Is(status Status) bool { return t.Fault == "" && t.Status == status }

// Unblocks reports whether Claude Code sees the task as completed. The task may be nil.
func (t *Task) Unblocks() bool { return t != nil && t.Is(Completed) && !t.Internal }

// Barred says why the task is not for an agent to take, now or later. It is empty if it is.
func (t *Task) Barred(agent string) string {
	switch {
	case t.Fault != "":
		return "unreadable: " + t.Fault
	case t.Internal:
		return "hidden by metadata._internal"
	case t.Kind == Handover:
		return "a handover, which is to be read, not run"
	case t.Kind == Handoff && t.Target != "":
		return "a handoff to the project in " + t.Target
	case t.Kind == Handoff:
		return "a handoff to another project"
	case t.Owner != "" && t.Owner != agent:
		return "owned by " + t.Owner
	}
	return ""
}

// Tasks is sorted by id.
type Tasks []*Task

// Find returns the task with that id, or nil.
func (ts Tasks) Find(id string) *Task {
	if i, ok := slices.BinarySearchFunc(ts, id, func(task *Task, id string) int { return compareIDs(task.ID, id) }); ok {
		return ts[i]
	}
	return nil
}

// Blockers returns the ids of the unfinished tasks that one waits on.
// As in Claude Code, a task that is missing, unreadable or hidden counts as unfinished.
func (ts Tasks) Blockers(task *Task) (ids []string) {
	for _, id := range task.BlockedBy {
		if !ts.Find(id).Unblocks() {
			ids = append(ids, id)
		}
	}
	return ids
}

// Obstacle says why an agent cannot start a task now. It is empty if the task is ready.
func (ts Tasks) Obstacle(task *Task, agent string) string {
	barred := task.Barred(agent)
	switch {
	case task.Is(Completed):
		return "completed"
	case task.Is(InProgress):
		return "in progress"
	case barred != "":
		return barred
	}
	if blockers := ts.Blockers(task); len(blockers) > 0 {
		for i, id := range blockers {
			blocker := ts.Find(id)
			switch {
			case blocker == nil:
				blockers[i] = "the missing #" + id
			case blocker.Internal:
				blockers[i] = "the hidden #" + id
			default:
				blockers[i] = "#" + id
			}
		}
		return "blocked by " + prose.List(blockers, "and")
	}
	return ""
}
