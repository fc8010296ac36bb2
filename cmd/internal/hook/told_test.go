package hook

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
)

func TestAWarningIsGivenAgainOnlyWhenItHasChanged(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.send("SessionStart", me)
	citing := func(files ...string) string {
		return sound + "\n## Current state\n\nThe bug is in `src/" + strings.Join(files, "` and `src/") + "`.\n"
	}
	for _, c := range []struct{ why, text, told string }{
		{"new", citing("gone.go"), "gone.go"},
		{"moved", "\n\n" + citing("gone.go"), ""},
		{"joined by another", citing("gone.go", "lost.go"), "lost.go"},
		{"mended", sound, ""},
		{"back", citing("gone.go"), "gone.go"},
	} {
		told := p.edit(me, "HANDOFF.md", c.text).ForModel
		if c.told != "" {
			wantText(t, told, "1 warning.", c.told)
		} else if told != "" {
			t.Errorf("%s: the model is told %s", c.why, told)
		}
		if atStop := p.send("Stop", me); atStop != (Answer{}) {
			t.Errorf("%s: the stop says %+v", c.why, atStop)
		}
	}

	// The model does not hear what the person is told, nor one agent what another is.
	p.write("HANDOFF.md", citing("lost.go"))
	wantText(t, p.send("Stop", me).ForUser, "lost.go")
	if again := p.send("Stop", Event{Session: "s", Folder: "src"}); again != (Answer{}) {
		t.Errorf("a stop in another folder says %+v", again)
	}
	for _, who := range []Event{{Session: "s", Agent: "a"}, {Session: "t"}, me} {
		wantText(t, p.edit(who, "HANDOFF.md", citing("lost.go")).ForModel, "lost.go")
	}

	p.hook.Options.FailOn = engine.Warning
	wantText(t, p.send("Stop", me).Objection, "lost.go")
}
