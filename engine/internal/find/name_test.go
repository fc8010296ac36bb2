package find

import (
	"path"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/tree"
)

func gradeAt(file string) grade {
	var folder folderSigns
	for part := range strings.SplitSeq(path.Dir(file), "/") {
		if folder.prunes(part) != "" {
			return noCandidate
		}
		folder = folder.enter(part)
	}
	return folder.judge(path.Base(file)).grade
}

func TestJudge(t *testing.T) {
	for want, files := range map[grade][]string{
		plain: {
			"HANDOFF.md", "docs/SessionHandover.markdown", ".planning/x/.continue-here.md", "NEXT_SESSION_PROMPT.md", "UEBERGABE.md",
			"docs/引き継き\u3099.md", "HANDOFF-template-redesign.md", "handoff-2026-03-10-mail-template.md", ".agents/worker/handoff.yaml",
			"handover.TXT", "ResumeHere.md", "nextSession2.md", "plans/dist/HANDOFF.md", "ПЕРЕДАЧА_ДЕЛ.md", "passaggio-di-consegne.md", "overdracht.md",
		},
		stored: {".claude/handoffs/billing/login.md", "handoffs/2026-01-05-fix-mail-template.md", "handoffs/build/a.md", "handoffs/resume-spec.md"},
		doubtful: {
			"continue-2026-03-10.md", "WhatsNext.md", "docs/NEXT_STEPS.md", "session_state.json", "CHECKPOINT-3.md", "resume.md", "HANDOFF_PROMPT.md",
			"continuation-prompt.txt", "handoff/monday.md", "team-handovers/monday.md", "session-notes/monday.md", "handoffs/run.txt",
			"cli/commands/HANDOFF.md", "docs/patterns/handoff.md", "prossimi-passi.md", "следующие-шаги.md",
		},
		noCandidate: {
			"notes.md", "handoff.go", ".handofflint.yaml", "handofflint.yml", "HANDOFF_TEMPLATE.md", "templates/HANDOFF.md", "handoffs/README.md",
			"docs/handoffs.md", "01_HANDOFF_PROTOCOL.md", ".claude/commands/handoff.md", ".codex/prompts/handoff.md", "skills/handoff/SKILL.md",
			"create_handoff.md", "resume-handoff.md", ".github/workflows/handoff.yml", "handoff.schema.json", "handoff.prompt.md", "._HANDOFF.md",
			"STATUS.md", "TODO.md", "requirements.txt", "next-auth.md", "continuous-delivery.md", "resume-uploads.md", "commands/resume.md",
			"next-steps-template.md", "handoff/src/notes.md", "session/notes.md", "build/HANDOFF.md", "plans/node_modules/x/HANDOFF.md",
			".changeset/handoff.md",
		},
	} {
		for _, file := range files {
			if got := gradeAt(file); got != want {
				t.Errorf("%s has the grade %d, want %d", file, got, want)
			}
		}
	}
}

func TestContentDecides(t *testing.T) {
	const (
		state    = "## Current state\n\nThe till counts coins.\n\n"
		steps    = "## Next steps\n\n1. Count the notes.\n\n"
		decision = "## Decision\n\nCount twice.\n\n## Consequences\n\nIt is slower.\n\n"
		unread   = "does not say where"
	)
	for _, test := range []struct {
		name, text string
		grade      grade
		want       string
	}{
		{"a.md", state + steps, doubtful, ""},
		{"a.md", "Date: 2026-03-10\n\n" + steps, doubtful, ""},
		{"a.md", "# Session summary\n\nDate: 2026-03-10\n\n## Completed\n\n- The till counts coins.\n", doubtful, ""},
		{"a.json", `{"status": "in progress", "next_steps": ["Count the notes"]}`, doubtful, ""},
		{"a.md", "# Your first till\n\nYou have installed it.\n\n" + steps, doubtful, unread},
		{"a.md", state, doubtful, unread},
		{"a.json", `{"epoch": 3, "status": "done"}`, doubtful, unread},
		{"a.md", "Write a note on $ARGUMENTS.\n\n" + state + steps, doubtful, "command"},
		{"a.md", "Count the notes.\n", plain, ""},
		{"a.md", "# Counting\n\n" + decision, plain, "decision record"},
		{"a.md", "# ADR 7: Counting\n\nWe count twice.\n", stored, "decision record"},
		{"a.md", decision + steps, plain, ""},
		{"a.md", "---\ntill: minor\n'@shop/coins': patch\n---\nCount coins.\n", plain, "changeset"},
		{"a.md", "---\nseverity: major\n---\nCount coins.\n", plain, ""},
		{"a.md", "## Work experience\n\nCashier.\n\n## Education\n\nSchool.\n\n" + state + steps, doubtful, "résumé"},
	} {
		file := tree.Parse(test.name, []byte(test.text))
		got, _ := ruledOut(file, freeform.Map(file, nil), test.grade)
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%q is ruled out by %q, want %q", test.text, got, test.want)
		}
	}
	if reason, _ := ruledOut(tree.Parse("a.json", []byte("{")), nil, doubtful); reason == "" {
		t.Error("an unreadable file of a doubtful name is taken")
	}
}

func TestAPageAboutHandoffsIsNone(t *testing.T) {
	for _, text := range []string{"Each agent passes its work to the next agent.", "- [ ] Pass the work to the next agent"} {
		file := tree.Parse("a.md", []byte("# The handoff pattern\n\n"+text+"\n"))
		if reason, _ := ruledOut(file, freeform.Map(file, nil), doubtful); reason == "" {
			t.Errorf("%q is taken", text)
		}
	}
}
