package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

const one = `{"id": "1", "subject": "Export refunds", "description": "", "status": "pending", "blocks": [], "blockedBy": []}`

func listOf(t *testing.T, files ...engine.File) *List {
	t.Helper()
	list, err := Open(t.TempDir(), "", rules.All())
	must(t, err)
	ruletest.Write(t, list.Dir, files...)
	return list
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func always(*Task) bool { return true }

func TestAWriteChangesOnlyTheStatus(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3xK9mQ7", 4)
	before := "{\r\n\t\"metadata\": {\"status\": \"pending\", \"n\": 1.0e2, \"big\": 12345678901234567890},\r\n" +
		`"subject":"<é\u00e9>", "description": "` + token + `", "id": "1", "status" :  "p\u0065nding", "unknown": [null], "blocks": [], "blockedBy": []}`
	list := listOf(t, engine.File{Name: "1.json", Text: before})
	task, err := list.SetStatus(t.Context(), "1", Completed, always)
	must(t, err)
	after, err := os.ReadFile(list.path("1"))
	must(t, err)
	if want := strings.Replace(before, `p\u0065nding`, "completed", 1); string(after) != want {
		t.Errorf("got %q, want %q", after, want)
	}
	if _, description := task.RealText(); description != token || task.Description == token {
		t.Errorf("the real text is %q, and the text to print %q", description, task.Description)
	}
	if entries, _ := os.ReadDir(list.Dir); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestAHeldLockIsRespected(t *testing.T) {
	list := listOf(t, engine.File{Name: "1.json", Text: one})
	for _, lock := range []string{"1.json.lock", ".lock.lock"} {
		must(t, os.Mkdir(filepath.Join(list.Dir, lock), 0o755))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, changing := list.SetStatus(ctx, "1", Completed, always)
	_, adding := list.Add(ctx, Draft{Subject: "Import refunds"})
	if entries, _ := os.ReadDir(list.Dir); !errors.Is(changing, context.DeadlineExceeded) || !errors.Is(adding, context.DeadlineExceeded) || len(entries) != 3 {
		t.Errorf("got %v and %v, leaving %v", changing, adding, entries)
	}
}

func TestAStaleLockGoesToOneAtATime(t *testing.T) {
	list := listOf(t)
	lock, old := filepath.Join(list.Dir, "1.json.lock"), time.Now().Add(-11*time.Second)
	must(t, errors.Join(os.Mkdir(lock, 0o755), os.Chtimes(lock, old, old)))
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			err := list.Locked(t.Context(), "1.json", func() error {
				defer holders.Add(-1)
				if holders.Add(1) > 1 {
					return errors.New("two hold the lock")
				}
				time.Sleep(15 * time.Millisecond)
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestNewID(t *testing.T) {
	for mark, want := range map[string]string{"": "11", "3": "11", "41\n": "42", "junk": "11", "99999999999999999999": "100000000000000000000"} {
		list := listOf(t, engine.File{Name: "9.json"}, engine.File{Name: "10.json"}, engine.File{Name: ".lock"}, engine.File{Name: ".highwatermark", Text: mark})
		id, err := list.Add(t.Context(), Draft{Subject: "Import refunds", Metadata: map[string]string{}})
		if err != nil || id != want || !list.Get(id)[0].Is(Pending) {
			t.Errorf("with the mark %q: got %q, %v; want %s", mark, id, err, want)
		}
	}
}

func TestFolderName(t *testing.T) {
	for id, want := range map[string]string{"Shop_2-b": "Shop_2-b", "my list": "my-list", "../up": "---up", "café": "caf-", "go🚀": "go--"} {
		if got := FolderName(id); got != want {
			t.Errorf("%q: got %q, want %q", id, got, want)
		}
	}
}

func TestTargetInTheDescription(t *testing.T) {
	for line, want := range map[string]string{
		"**Target Directory**: /srv/my shop":    "/srv/my shop",
		"- **Target:** `~/shop` (the client)":   "~/shop",
		"target_cwd: C:/shop":                   "C:/shop",
		"**Target Users**: those who buy twice": "",
	} {
		text := strings.Replace(one, `""`, `"**Source Session**: a\n`+line+`"`, 1)
		if got := listOf(t, engine.File{Name: "1.json", Text: text}).Get("1")[0].Target; got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		subject, description, metadata string
		kind                           Kind
		number                         int
	}{
		{"Handover: PR #4", "**Source Session**: a", "", Handover, 0},
		{"Refunds", `Notes\n## Handover\n`, "", Handover, 0},
		{"Refunds", "", `"source": "handover"`, Handover, 0},
		{"Review PR #4", "**Source Session**: a", "", Handoff, 0},
		{"Refunds", "", `"handoff": true`, Handoff, 0},
		{"Refunds", "", `"source": "handoff"`, Handoff, 0},
		{"Refunds", "", `"handoff": false`, General, 0},
		{"After PR #3", `pr: 4\ncheckbox_text: Add tests`, "", PRLinked, 4},
		{"Refunds", "pr: 4", "", General, 0},
		{"Review PR #12", "", "", PRLinked, 12},
		{"pr: 7 review", "", "", PRLinked, 7},
		{"pr: review it", "", "", PRLinked, 0},
		{"Parse expr: 7", "", "", General, 0},
	} {
		text := strings.NewReplacer("Export refunds", c.subject, `""`, `"`+c.description+`", "metadata": {`+c.metadata+`}`).Replace(one)
		if task := listOf(t, engine.File{Name: "1.json", Text: text}).Get("1")[0]; task.Kind != c.kind || task.PullRequest != c.number || task.Fault != "" {
			t.Errorf("%v: got %s %d %s", c, task.Kind, task.PullRequest, task.Fault)
		}
	}
}
