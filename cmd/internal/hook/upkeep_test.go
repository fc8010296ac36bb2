package hook

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const provable = "# Handoff\n\nGoal: Lend books from the van\n\n## Next steps\n\n" +
	"1. List the stops (done when: `src/stops.go` exists).\n2. Print the timetable (done when: `src/print.go` exists).\n"

func projectWith(t *testing.T, text string) *project {
	p := newProject(t)
	p.write("HANDOFF.md", text)
	p.git("add -A", "commit -qm handoff")
	return p
}

func (p *project) wantReminder(who Event, want string) {
	p.Helper()
	if got := p.send("Stop", who).Objection; !strings.Contains(got, want) || want == "" && got != "" {
		p.Errorf("want the reminder %q, got %q", want, got)
	}
}

func TestEachStepIsBroughtUpOnce(t *testing.T) {
	p, me := projectWith(t, provable), Event{Session: "s"}
	p.send("SessionStart", me)
	p.wantReminder(me, "")
	p.write("src/stops.go", "package send\n")
	p.wantReminder(Event{Session: "s", Continued: true}, "")
	p.wantReminder(me, "tick HANDOFF.md 1`")
	p.git("add -A", "commit -qm work")
	p.wantReminder(me, "")
	p.write("src/print.go", "package send\n")
	p.wantReminder(me, "tick HANDOFF.md 2`")
}

func TestOnlyAnAgentsOwnWorkIsBroughtUp(t *testing.T) {
	p, me := projectWith(t, provable), Event{Session: "s"}
	p.write("src/stops.go", "package send\n")
	p.git("add -A", "commit -qm earlier")
	p.send("SessionStart", me)
	p.wantReminder(me, "")

	theirs := filepath.Join(t.TempDir(), "clone")
	p.git("clone -q . " + theirs)
	ruletest.Write(t, theirs, engine.File{Name: "src/print.go", Text: "package send\n"})
	ruletest.Git(t, theirs, "add -A", "commit -qm theirs")
	p.git("pull -q " + theirs)
	p.wantReminder(me, "")
}

func TestWorkInAWorktreeIsBroughtUp(t *testing.T) {
	p := projectWith(t, provable)
	p.hook.SessionFolder = p.root
	p.send("SessionStart", Event{Session: "s"})
	p.git("worktree add -q .claude/worktrees/w")
	moved := Event{Session: "s", Folder: ".claude/worktrees/w"}
	p.wantReminder(moved, "")
	p.write(moved.Folder+"/src/stops.go", "package send\n")
	ruletest.Git(t, filepath.Join(p.root, moved.Folder), "add -A", "commit -qm work")
	p.wantReminder(moved, "tick HANDOFF.md 1`")
}

func TestAReminderTakesEachClientsShape(t *testing.T) {
	p := projectWith(t, provable)
	stops := map[string][2]string{
		"claude": {"Stop", `"block"`}, "codex": {"Stop", `"block"`}, "copilot": {"Stop", `"block"`},
		"gemini": {"AfterAgent", `"deny"`}, "cursor": {"stop", `"followup_message"`},
	}
	for _, name := range ClientNames() {
		p.send("SessionStart", Event{Session: name})
	}
	p.write("src/stops.go", "package send\n")
	for _, name := range ClientNames() {
		event := Event{Name: stops[name][0], Session: name, Folder: p.root, client: clientNamed(name)}
		event.moment = event.client.momentOf(event.Name)
		answer, err := p.hook.Answer(event)
		var out strings.Builder
		if err == nil {
			err = answer.Write(&out, event)
		}
		if err != nil || !strings.Contains(out.String(), stops[name][1]) || !strings.Contains(out.String(), "tick HANDOFF.md 1") {
			t.Errorf("%s: got %v and %s", name, err, &out)
		}
	}
}

func TestAWriterIsToldOnceWhatTheReceiverWillBe(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	for _, c := range []struct{ text, want string }{
		{provable, `open, and to start at: "List the stops`},
		{provable + "\nThe van is green.\n", ""},
		{strings.Replace(provable, "1. ", "1. [x] ", 1), `to start at: "Print the timetable`},
		{"# Handoff\n\nGoal: Lend books\n\nStatus: complete\n", "closed."},
	} {
		if got := p.edit(me, "HANDOFF.md", c.text).ForModel; !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("want %q, got %q", c.want, got)
		}
	}
}

func TestALongBriefingLeavesRoomForAnExposedSecret(t *testing.T) {
	text := provable
	for _, title := range []string{"Constraints", "Decisions", "Gotchas", "Failed attempts", "How to verify"} {
		text += "\n## " + title + "\n\n"
		for i := range 6 {
			text += fmt.Sprintf("- Keep crate %d %s\n", i, strings.Repeat(`"dry" `, 50))
		}
	}
	p := projectWith(t, text)
	p.write("handoffs/old.md", "Status: complete\n\nThe key was ghp_"+"u8Jzq3LmN5vXw2RtY7bKc4HdF9sGa1PeZ6oQ\n")
	got := p.send("SessionStart", Event{Session: "s"}).ForModel
	if len(inJSON(got)) > 9000 {
		t.Errorf("the briefing has %d bytes", len(inJSON(got)))
	}
	for _, want := range []string{"read that file", "Start at step 1", "more not listed", "handoffs/old.md (completed): CRITICAL"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing in:\n%s", want, got)
		}
	}
}
