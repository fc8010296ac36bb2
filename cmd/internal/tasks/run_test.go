package tasks

import (
	"errors"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

func TestWhatARunLeavesOfATask(t *testing.T) {
	needShell(t)
	mark := func(status string) string { return "sed s/in_progress/" + status + "/ 1.json >new && mv new 1.json" }
	for name, c := range map[string]struct{ worker, check, want string }{
		"the check passes":          {"touch made", `test -e made && test "$HANDOFFLINT_TASK_ID" -gt 0`, "cc"},
		"nothing was done":          {"true", "test -e made", "ip"},
		"the worker says completed": {mark("completed"), "false", "ip"},
		"the worker puts it back":   {mark("pending"), "true", "pp"},
		"it is put back with noise": {mark("pending") + "; false", "true", "pp"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := writeList(t, "Export refunds")
			writeTask(t, dir, 2, "Schedule the export", "", store.Pending, "1")
			t.Chdir(dir)
			session, _ := sessionOn(t, dir, "")
			err := session.Run(t.Context(), RunOptions{All: true, Command: []string{"sh", "-c", c.worker}, Checks: []string{c.check}})
			if errors.Is(err, ErrTaskFailed) == (c.want == "cc") {
				t.Errorf("the run ended with %v", err)
			}
			wantStatuses(t, session, c.want)
		})
	}
}

func TestRunDoesATaskThatMentionsAMergedPullRequest(t *testing.T) {
	needShell(t)
	session, out := sessionOn(t, writeList(t, "Undo what PR #1 broke"), "")
	must(t, session.Run(t.Context(), RunOptions{All: true, Yes: true, Command: []string{"true"}}))
	if !strings.Contains(out.String(), "Running #1") {
		t.Errorf("it was not run:\n%s", out)
	}
}

func TestRunTakesTheLowestReadyID(t *testing.T) {
	needShell(t)
	dir := writeList(t)
	for i, blockers := range [][]string{{"3", "4", "4"}, {"3"}, nil, nil, nil, {"77"}} {
		writeTask(t, dir, i+1, "Export refunds", "", store.Pending, blockers...)
	}
	session, _ := sessionOn(t, dir, "")
	order := &strings.Builder{}
	session.Err = order
	must(t, session.Run(t.Context(), RunOptions{All: true, Command: []string{"sh", "-c", "printf $HANDOFFLINT_TASK_ID >&2"}}))
	if order.String() != "32415" {
		t.Errorf("ran %s", order)
	}
}
