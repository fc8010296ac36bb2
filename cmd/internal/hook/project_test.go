package hook

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestAStopElsewhereStillChecksTheSessionsProject(t *testing.T) {
	p := newProject(t)
	p.hook.SessionFolder = filepath.Join(p.root, "src")
	p.git("init -q library", "worktree add -q .claude/worktrees/w")
	p.write("library/handoffs/draft.md", broken)
	p.send("SessionStart", Event{Session: "s", Folder: "src"})
	p.write("HANDOFF.md", broken)
	p.wantBlamed(Event{Session: "s", Folder: "library/handoffs"}, "../../HANDOFF.md")
	p.wantBlamed(Event{Session: "s", Folder: ".claude/worktrees/w"})

	other := t.TempDir()
	ruletest.Git(t, other, "init -q")
	ruletest.Write(t, other, engine.File{Name: "HANDOFF.md", Text: broken})
	home := filepath.Base(p.root)
	p.wantBlamed(Event{Session: "s", Folder: "../" + filepath.Base(other)}, "HANDOFF.md", "../"+home+"/HANDOFF.md")
}

func TestABadConfigurationStopsOnlyItsOwnProject(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.hook.Options.FindConfig = true
	p.write("depot/.handofflint.yaml", "version: 1\nexclud: []\n")
	p.write("depot/HANDOFF.md", sound)
	p.write("handoffs/draft.md", broken)
	p.write("handoffs/queue.md", sound)
	start := p.send("SessionStart", me)
	wantText(t, start.ForModel, "2 open handoffs", "Add retries")
	wantText(t, start.ForUser, "depot/.handofflint.yaml", "exclud")
	wantText(t, p.send("Stop", me).ForUser, "exclud")
	p.wantBlamed(me)

	p.write("HANDOFF.md", broken)
	p.wantBlamed(me, "HANDOFF.md")
	p.wantBlamed(Event{Session: "without a note"}, "HANDOFF.md", "handoffs/draft.md")
	if again := p.send("Stop", me).ForUser; again != "" {
		t.Errorf("the person is told again: %s", again)
	}

	me.Input = json.RawMessage(`{"command": "*** Update File: depot/HANDOFF.md\n*** Add File: HANDOFF.md\n"}`)
	edit := p.send("PostToolUse", me)
	wantText(t, edit.Objection, "HANDOFF.md:2:")
	wantText(t, edit.ForUser, "exclud")
}

func TestAnInternalAgentHasTheSessionsType(t *testing.T) {
	p := newProject(t)
	p.send("SessionStart", Event{Session: "s", AgentType: new("auditor")})
	p.write("HANDOFF.md", broken)
	p.wantBlamed(Event{Session: "s", Agent: "suggestion", AgentType: new("auditor")})
	p.wantBlamed(Event{Session: "s", Agent: "unnoted", AgentType: new("Explore")}, "HANDOFF.md")

	twin := Event{Session: "s", Agent: "twin", AgentType: new("auditor")}
	p.send("SubagentStart", twin)
	p.write("handoffs/twin.md", broken)
	p.wantBlamed(twin, "handoffs/twin.md")
}

func TestAPlanIsNoHandoff(t *testing.T) {
	const name = "/finish-the-handoff-brisk-heron.md"
	p, me := newProject(t), Event{Session: "s"}
	planning := Event{Session: "s", Mode: "plan"}
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(p.root, "own"))
	p.write(".claude/settings.local.json", `{"plansDirectory": "./drafts"}`)
	p.send("SessionStart", me)
	for folder, who := range map[string]Event{".claude/plans": me, "own/plans": me, "drafts": me, "anywhere": planning} {
		if answer := p.edit(who, folder+name, broken); answer != (Answer{}) {
			t.Errorf("a plan in %s got %+v", folder, answer)
		}
	}
	p.wantBlamed(me)
	if answer := p.send("SessionStart", me); answer != (Answer{}) {
		t.Errorf("the briefing is %+v", answer.ForModel)
	}
	for file, who := range map[string]Event{"drafts/HANDOFF.md": planning, "elsewhere" + name: me} {
		if answer := p.edit(who, file, broken); answer.Objection == "" {
			t.Errorf("the handoff %s got %+v", file, answer)
		}
	}
}

func TestTheBriefingShowsBlockersAndClosedSecrets(t *testing.T) {
	p := newProject(t)
	token := "gh" + "p_" + "Hn52WcXa83LqTe07BvYd64MrKs19JfPu3ZgO"
	p.write("handoffs/done.md", "# Handoff\n\nStatus: complete\n\nGoal: Weigh parcels\n\nShipped with "+token+" today.\n")
	wantText(t, p.send("SessionStart", Event{}).ForModel, "handoffs/done.md (completed): CRITICAL", "a secret is exposed")

	p.write("handoffs/free.md", sound+"\n## Blockers\n\nNone.\n")
	p.write("handoffs/held.md", sound+"\n## Blockers\n\n- The relay has no certificate.\n- The sandbox is down.\n")
	told := p.send("SessionStart", Event{}).ForModel
	wantText(t, told, `"The relay has no certificate."`, `"The sandbox is down."`)
	if strings.Count(told, "Blockers:") != 1 || strings.Contains(told, token) {
		t.Error(told)
	}
}
