package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

const (
	sound  = "# Handoff\n\nGoal: Send invoices from a queue\n\n## Next steps\n\n1. Add retries to the sender.\n"
	broken = "---\nnext: \"fix the retry loop\n---\n" + sound
	// untrue passes the plain check, and cites a line that its file lacks.
	untrue = sound + "\n## Files changed\n\n- `src/send.go:400`\n"
)

// project is a repository with a cache of its own.
type project struct {
	*testing.T
	root string
	hook Hook
}

func newProject(t *testing.T) *project {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	p := &project{t, t.TempDir(), Hook{Context: t.Context(), Rules: rules.All()}}
	p.write("src/send.go", "package send\n")
	p.git("init -q", "add -A", "commit -qm start")
	return p
}

func (p *project) write(name, text string) {
	ruletest.Write(p, p.root, engine.File{Name: name, Text: text})
}

func (p *project) git(commands ...string) string { return ruletest.Git(p, p.root, commands...) }

func (p *project) send(name string, event Event) Answer {
	p.Helper()
	event.Name, event.Folder = name, filepath.Join(p.root, event.Folder)
	event.client = clientNamed("claude")
	event.moment = event.client.momentOf(name)
	answer, err := p.hook.Answer(event)
	if err != nil {
		p.Fatal(err)
	}
	return answer
}

// edit writes a file as an agent's tool does.
func (p *project) edit(who Event, name, text string) Answer {
	p.write(name, text)
	who.Input = json.RawMessage(fmt.Sprintf(`{"file_path": %q}`, filepath.Join(p.root, name)))
	return p.send("PostToolUse", who)
}

// wantBlamed stops an agent, and wants it held back for exactly these files.
func (p *project) wantBlamed(who Event, want ...string) {
	p.Helper()
	name := "Stop"
	if who.Agent != "" {
		name = "SubagentStop"
	}
	answer := p.send(name, who)
	blamed := map[string]bool{}
	for _, line := range strings.Split(answer.Objection, "\n")[1:] {
		file, _, _ := strings.Cut(line, ":")
		blamed[file] = true
	}
	same := len(blamed) == len(want)
	for _, file := range want {
		same = same && blamed[file]
	}
	if !same {
		p.Errorf("%s of %q %q: want a block for %q, got %+v", name, who.Session, who.Agent, want, answer)
	}
}

func TestAnAgentAnswersForWhatItChanged(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.write("handoffs/draft.md", broken)
	p.send("SessionStart", me)
	p.wantBlamed(me)

	p.write("handoffs/draft.md", broken) // the same text again
	p.write("handoffs/committed.md", broken)
	p.git("add -A", "commit -qm work")
	p.write(".gitignore", "ignored.md\n")
	p.write("handoffs/ignored.md", broken)
	p.wantBlamed(me, "handoffs/committed.md", "handoffs/ignored.md")
	p.wantBlamed(Event{Session: "s", Folder: "src"}, "../handoffs/committed.md", "../handoffs/ignored.md")
}

func TestAStopVerifies(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.hook.Options.FailOn = engine.Warning
	p.send("SessionStart", me)
	p.write("HANDOFF.md", untrue)
	p.wantBlamed(me, "HANDOFF.md")
	p.wantBlamed(Event{Session: "without a note"})
}

func TestATaskThatWasBrokenIsKnownByItsUntouchedPeers(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	const task = `{"id": "%d", "subject": "Add retries", "description": "", "status": "pending", "blocks": [], "blockedBy": []}`
	p.write("tasks/1.json", fmt.Sprintf(task, 1))
	p.write("tasks/2.json", fmt.Sprintf(task, 2))
	p.send("SessionStart", me)
	p.write("tasks/2.json", "{")
	p.write("data/3.json", "{")
	p.wantBlamed(me, "tasks/2.json")
}

func TestASessionKeepsItsFirstNote(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.send("SessionStart", me)
	p.write("HANDOFF.md", broken)
	for _, source := range []string{"resume", "compact"} {
		p.send("SessionStart", Event{Session: "s", Source: source})
		p.wantBlamed(me, "HANDOFF.md")
	}
	p.send("SessionStart", Event{Session: "unnoted", Source: "compact"})
	p.wantBlamed(Event{Session: "unnoted"}, "HANDOFF.md")
}

func TestAgentsAtTheSameTimeAreToldApart(t *testing.T) {
	p := newProject(t)
	lead, other := Event{Session: "s"}, Event{Session: "t"}
	writer, reader := Event{Session: "s", Agent: "w"}, Event{Session: "s", Agent: "r"}
	p.send("SessionStart", lead)
	p.send("SessionStart", other)
	var starts sync.WaitGroup
	for _, who := range []Event{writer, reader, writer, reader} {
		starts.Go(func() {
			if answer := p.send("SubagentStart", who); answer != (Answer{}) {
				t.Errorf("got %+v", answer)
			}
		})
	}
	starts.Wait()
	p.edit(writer, "HANDOFF.md", broken)
	p.wantBlamed(writer, "HANDOFF.md")
	p.wantBlamed(lead, "HANDOFF.md")
	p.wantBlamed(reader)
	p.wantBlamed(other)
	p.wantBlamed(Event{Session: "s", Agent: "compaction", AgentType: new("")})

	p.write("HANDOFF.md", broken+"\nA shell wrote this.\n")
	p.wantBlamed(other, "HANDOFF.md")
}

func TestAnyIdIsSafe(t *testing.T) {
	p := newProject(t)
	p.write("HANDOFF.md", broken)
	ids := []string{"../../out", "/", ".", "a\x00b", "NUL", strings.Repeat("长", 5000)}
	for _, id := range ids {
		p.wantBlamed(Event{Session: id}, "HANDOFF.md")
		p.send("SessionStart", Event{Session: id})
		p.wantBlamed(Event{Session: id})
	}
	p.send("SessionStart", Event{})
	p.wantBlamed(Event{}, "HANDOFF.md")
	if notes := storedFiles(t); len(notes) != len(ids) {
		t.Errorf("the store holds %q", notes)
	}
	if status := p.git("status --porcelain --ignored"); status != "?? HANDOFF.md" {
		t.Errorf("the working tree holds:\n%s", status)
	}
}

func storedFiles(t *testing.T) []string {
	folder, err := storeFolder()
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	return files
}

func TestAnOldOrDamagedNoteIsNone(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.write("HANDOFF.md", broken)
	p.send("SessionStart", me)
	old := storedFiles(t)[0]
	if err := os.Chtimes(old, time.Time{}, time.Now().Add(-keptFor-time.Hour)); err != nil {
		t.Fatal(err)
	}
	p.wantBlamed(me, "HANDOFF.md")

	next := Event{Session: "t"}
	p.send("SessionStart", next)
	kept := storedFiles(t)
	if len(kept) != 1 || kept[0] == old {
		t.Fatalf("the store holds %q", kept)
	}
	if err := os.WriteFile(kept[0], []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.wantBlamed(next, "HANDOFF.md")
}

func TestWithoutACacheTheBriefingStillArrives(t *testing.T) {
	p := newProject(t)
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, filepath.Join(p.root, "src", "send.go"))
	}
	p.write("HANDOFF.md", sound)
	if answer := p.send("SessionStart", Event{Session: "s"}); answer.ForModel == "" || !strings.Contains(answer.ForUser, "could not note") {
		t.Errorf("got %+v", answer)
	}
}

func TestOtherWorktreesAreLeftAlone(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.send("SessionStart", me)
	p.git("worktree add -q .claude/worktrees/a", "worktree add -q .claude/worktrees/a/inner", "init -q worktrees/clone")
	p.git("init -q --separate-git-dir .git/module module")
	for _, folder := range []string{".claude/worktrees/a", ".claude/worktrees/a/inner", "worktrees/clone", "module"} {
		p.write(folder+"/HANDOFF.md", broken)
	}
	p.wantBlamed(me, "worktrees/clone/HANDOFF.md", "module/HANDOFF.md")
	p.wantBlamed(Event{Session: "s", Folder: ".claude/worktrees/a"}, "HANDOFF.md")
	if answer := p.edit(me, ".claude/worktrees/a/HANDOFF.md", broken); answer.Objection == "" {
		t.Errorf("an edit in the other worktree got %+v", answer)
	}
}
