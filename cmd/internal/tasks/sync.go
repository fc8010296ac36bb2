package tasks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/report"
)

// manyTasks is the length of the longest list that a sync changes without asking first.
const manyTasks = 50

// SyncOptions are the choices of a sync.
type SyncOptions struct {
	DryRun, JSON bool
	// Yes applies guesses, and asks nothing. A pull request that was closed without merging is no guess that work is done.
	Yes bool
}

type staleDependency struct {
	ID      string `json:"id"`
	Blocker string `json:"blocker"`
}

type syncResult struct {
	Tasks  []*judgement      `json:"tasks"`
	Stale  []staleDependency `json:"stale_dependencies"`
	DryRun bool              `json:"dry_run"`
}

// Sync judges the pending tasks by their evidence, and completes those that are done.
func (s *Session) Sync(ctx context.Context, options SyncOptions) error {
	tasks, err := s.List.Read()
	if err != nil {
		return err
	}
	result := syncResult{Tasks: s.judge(ctx, tasks), DryRun: options.DryRun}
	if err := ctx.Err(); err != nil {
		return err
	}
	var failure error
	if !options.DryRun {
		failure = s.apply(ctx, result.Tasks, len(tasks), options.Yes)
		tasks, err = s.List.Read()
		if err != nil {
			return errors.Join(failure, err)
		}
	}
	result.Stale = staleDependencies(tasks)
	if options.JSON {
		return errors.Join(failure, report.EncodeJSON(s.Out, result))
	}
	return errors.Join(failure, s.print(result.page()))
}

// apply completes the tasks that are likely completed, as far as the user agrees. One failed write does not stop the rest.
func (s *Session) apply(ctx context.Context, all []*judgement, listLength int, yes bool) error {
	canAsk := !yes && s.Answers != nil
	done := slices.DeleteFunc(slices.Clone(all), func(j *judgement) bool { return j.Verdict != likelyCompleted && (!j.abandoned || !canAsk) })
	mustAsk := len(done) > 0 && listLength > manyTasks && !yes
	if mustAsk && !s.confirm(ctx, fmt.Sprintf("Of %d tasks, %d may be done. Go on and change the list?", listLength, len(done))) {
		s.warnf("the sync wrote nothing: with more than %d tasks it needs a yes on a terminal, or --yes", manyTasks)
		return ctx.Err()
	}
	var failures []error
	for _, j := range done {
		if !j.certain && !yes && !s.confirm(ctx, fmt.Sprintf("%s: %s. Mark it completed?", title(j.task), j.Evidence)) {
			continue
		}
		if ctx.Err() != nil {
			break
		}
		// The verdict is void if somebody took or rewrote the task meanwhile.
		before, err := s.List.SetStatus(ctx, j.ID, store.Completed, func(now *store.Task) bool {
			return now.Is(store.Pending) && now.Subject == j.task.Subject && now.Description == j.task.Description
		})
		j.Applied = before != nil
		failures = append(failures, err)
	}
	return errors.Join(append(failures, ctx.Err())...)
}

func staleDependencies(tasks store.Tasks) []staleDependency {
	stale := []staleDependency{}
	for _, task := range tasks {
		for _, id := range task.BlockedBy {
			if task.Is(store.Pending) && tasks.Find(id).Unblocks() {
				stale = append(stale, staleDependency{task.ID, id})
			}
		}
	}
	return stale
}

func (r syncResult) page() *page {
	out, counts, applied := &page{}, map[verdict]int{}, map[verdict]int{}
	for _, kind := range [...]store.Kind{store.PRLinked, store.Handover, store.Handoff, store.General} {
		ofKind := slices.DeleteFunc(slices.Clone(r.Tasks), func(j *judgement) bool { return j.Kind != kind })
		if len(ofKind) == 0 {
			continue
		}
		out.linef("%s", kind)
		for _, group := range [...]verdict{likelyCompleted, stillRelevant, uncertain} {
			members := slices.DeleteFunc(slices.Clone(ofKind), func(j *judgement) bool { return j.Verdict != group })
			counts[group] += len(members)
			if len(members) > 0 {
				out.linef("  %s", group.inWords())
			}
			for _, j := range members {
				out.linef("    %s", title(j.task))
				if j.Applied {
					applied[group]++
					out.linef("      %s; marked completed", j.Evidence)
				} else {
					out.linef("      %s", j.Evidence)
				}
			}
		}
		out.linef("")
	}
	if len(r.Stale) > 0 {
		out.linef("Stale dependencies")
		for _, stale := range r.Stale {
			out.linef("  #%s still lists #%s, which is completed", stale.ID, stale.Blocker)
		}
		out.linef("")
	}
	left := counts[likelyCompleted] - applied[likelyCompleted]
	if r.DryRun {
		out.linef("Dry run: nothing was written.")
	} else if left > 0 {
		out.linef("Left pending though likely completed: %d. To mark them without a question, pass --yes.", left)
	}
	out.linef("%d likely completed, %d still relevant, %d uncertain; %d marked completed.",
		counts[likelyCompleted], counts[stillRelevant], counts[uncertain], applied[likelyCompleted]+applied[uncertain])
	return out
}
