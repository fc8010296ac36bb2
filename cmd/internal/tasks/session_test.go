package tasks

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/handofflint/handofflint/cmd/internal/tasks/github"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

// writeList writes a pending task for each subject, and says that PR #1 is merged.
func writeList(t *testing.T, subjects ...string) string {
	dir := t.TempDir()
	ruletest.Write(t, dir, engine.File{Name: "prs.json", Text: `[{"number": 1, "state": "MERGED"}]`})
	for i, subject := range subjects {
		writeTask(t, dir, i+1, subject, "", store.Pending)
	}
	return dir
}

func writeTask(t *testing.T, dir string, id int, subject, description string, status store.Status, blockedBy ...string) {
	t.Helper()
	data, err := json.Marshal(map[string]any{
		"id": fmt.Sprint(id), "subject": subject, "description": description, "status": status,
		"blocks": []string{}, "blockedBy": append([]string{}, blockedBy...),
	})
	must(t, err)
	ruletest.Write(t, dir, engine.File{Name: fmt.Sprint(id, ".json"), Text: string(data)})
}

// sessionOn has a terminal if something is typed.
func sessionOn(t *testing.T, dir, typed string) (*Session, *strings.Builder) {
	t.Helper()
	list, err := store.Open(dir, "", rules.All())
	must(t, err)
	client, err := github.FromFile(filepath.Join(dir, "prs.json"))
	must(t, err)
	out := &strings.Builder{}
	session := &Session{List: list, GitHub: client, WorkDir: dir, Out: out, Err: out}
	if typed != "" {
		session.Answers = bufio.NewReader(strings.NewReader(typed))
	}
	return session, out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantStatuses takes the first letter of each task's status.
func wantStatuses(t *testing.T, session *Session, want string) {
	t.Helper()
	tasks, err := session.List.Read()
	must(t, err)
	got := ""
	for _, task := range tasks {
		got += string(task.Status[:1])
	}
	if got != want {
		t.Errorf("the statuses are %s, not %s, after:\n%s", got, want, session.Out)
	}
}

func needShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands need sh")
	}
}

func TestSyncAsksAboutEachGuess(t *testing.T) {
	dir := writeList(t, "Export refunds", "Import invoices", "Merge PR #1")
	ruletest.Git(t, dir, "init -q", "commit --allow-empty -qm export-refunds,import-invoices")
	session, _ := sessionOn(t, dir, "\ny\ny\n")
	must(t, session.Sync(t.Context(), SyncOptions{}))
	wantStatuses(t, session, "pcc")
}

func TestSyncAsksAboveFifty(t *testing.T) {
	for _, c := range []struct {
		count int
		typed string
		yes   bool
		first string
	}{{50, "", false, "c"}, {51, "", false, "p"}, {51, "n\n", false, "p"}, {51, "y\n", false, "c"}, {51, "", true, "c"}} {
		dir := writeList(t)
		writeTask(t, dir, 1, "Merge PR #1", "pr: 1", store.Pending)
		for id := 2; id <= c.count; id++ {
			writeTask(t, dir, id, "Export refunds", "", store.Completed)
		}
		session, _ := sessionOn(t, dir, c.typed)
		must(t, session.Sync(t.Context(), SyncOptions{Yes: c.yes}))
		wantStatuses(t, session, c.first+strings.Repeat("c", c.count-1))
	}
}

func TestRunAsksUntilAReadyTaskIsPicked(t *testing.T) {
	needShell(t)
	session, _ := sessionOn(t, writeList(t, "Handover: refunds", "Export refunds", "Import invoices"), "9\n1\n#3\n")
	must(t, session.Run(t.Context(), RunOptions{Command: []string{"true"}}))
	wantStatuses(t, session, "ppc")
}

func TestRunAsksAfterEveryTwoFailures(t *testing.T) {
	needShell(t)
	session, _ := sessionOn(t, writeList(t, slices.Repeat([]string{"Export refunds"}, 5)...), "y\nn\n")
	if session.Run(t.Context(), RunOptions{All: true, Command: []string{"false"}}) == nil {
		t.Error("the run did not fail")
	}
	wantStatuses(t, session, "iiiip")
}

func TestFourRunnersDoEachTaskOnce(t *testing.T) {
	needShell(t)
	dir := writeList(t, slices.Repeat([]string{"Export refunds"}, 30)...)
	log := filepath.Join(dir, "log")
	var group sync.WaitGroup
	for range 4 {
		session, out := sessionOn(t, dir, "")
		group.Go(func() {
			if err := session.Run(t.Context(), RunOptions{All: true, Command: []string{"sh", "-c", `echo $HANDOFFLINT_TASK_ID >> "$0"`, log}}); err != nil {
				t.Error(err, out)
			}
		})
	}
	group.Wait()
	data, err := os.ReadFile(log)
	must(t, err)
	if ran := slices.Sorted(strings.FieldsSeq(string(data))); len(ran) != 30 || len(slices.Compact(ran)) != 30 {
		t.Errorf("ran %q", data)
	}
	session, _ := sessionOn(t, dir, "")
	wantStatuses(t, session, strings.Repeat("c", 30))
}

func TestHandoverAsksForItsParts(t *testing.T) {
	session, out := sessionOn(t, writeList(t, "Export refunds"), "n\ny\nn\nn\nStaging is down.\n")
	must(t, session.Handover(t.Context(), HandoverOptions{}))
	if want := " ## Handover\n\n### Context\n\nStaging is down.\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %q, want it to end in %q", out, want)
	}
}

func TestASavedHandoverPassesWhateverItQuotes(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3xK9mQ7", 4)
	session, out := sessionOn(t, writeList(t, "Rotate "+token+" \u202Enow"), "")
	context := "<<<<<<< ours\n````sh\n\x1b[2J\U000E0041 " + token + "\n=======\n>>>>>>> theirs\n"
	must(t, session.Handover(t.Context(), HandoverOptions{Include: []string{tasksPart, contextPart}, Context: context, Save: true}))
	saved, err := os.ReadFile(filepath.Join(session.List.Dir, "2.json"))
	must(t, err)
	if all := out.String() + string(saved); strings.Contains(all, token) || strings.ContainsAny(all, "\x1b\u202E\U000E0041") || strings.Count(all, "`````") != 4 {
		t.Errorf("got %q", all)
	}
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	must(t, err)
	result, err := linter.CheckBytes("2.json", saved)
	if must(t, err); !result.OK {
		t.Errorf("it does not pass: %v", slices.Collect(result.Findings()))
	}
}
