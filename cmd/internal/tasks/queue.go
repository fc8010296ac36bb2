package tasks

import (
	"slices"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

// queue orders the tasks of one reading of the list, so that a run need not read the list again after each.
// It may be out of date: a task is looked at once more when it is claimed.
type queue struct {
	// ready is sorted by id.
	ready []string
	// waiting counts each task's unfinished blockers, and behind holds the tasks that each blocker holds up.
	waiting map[string]int
	behind  map[string][]string
}

// newQueue takes the wanted ones of the tasks.
func newQueue(tasks store.Tasks, wanted func(*store.Task) bool) *queue {
	q := &queue{waiting: map[string]int{}, behind: map[string][]string{}}
	for _, task := range tasks {
		if wanted(task) {
			q.add(task.ID, tasks.Blockers(task))
		}
	}
	return q
}

func (q *queue) add(id string, blockers []string) {
	if len(blockers) == 0 {
		q.makeReady(id)
		return
	}
	q.waiting[id] = len(blockers)
	for _, blocker := range blockers {
		q.behind[blocker] = append(q.behind[blocker], id)
	}
}

func (q *queue) makeReady(id string) {
	at, _ := slices.BinarySearchFunc(q.ready, id, store.CompareIDs)
	q.ready = slices.Insert(q.ready, at, id)
}

func (q *queue) isEmpty() bool { return len(q.ready) == 0 }

// take removes the lowest id that is ready.
func (q *queue) take() string {
	id := q.ready[0]
	q.ready = q.ready[1:]
	return id
}

// release frees the tasks for which a completed task was the last blocker.
func (q *queue) release(blocker string) {
	for _, id := range q.behind[blocker] {
		q.waiting[id]--
		if q.waiting[id] == 0 {
			q.makeReady(id)
		}
	}
	delete(q.behind, blocker)
}
