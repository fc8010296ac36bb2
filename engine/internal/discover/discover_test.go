package discover

import (
	"path"
	"slices"
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	taken := []string{
		"HANDOFF.md", "docs/SessionHandover.markdown", ".planning/x/.continue-here.md", "NEXT_SESSION_PROMPT.md", "UEBERGABE.md", "docs/引き継き\u3099.md",
		"HANDOFF-template-redesign.md", "handoff-2026-03-10-mail-template.md", ".claude/handoffs/billing/login.md", ".agents/worker/handoff.yaml", "handoffs/2026-01-05-fix-mail-template.md",
	}
	left := []string{
		"notes.md", "handoff.txt", ".handofflint.yaml", "handofflint.yml", "HANDOFF_TEMPLATE.md", "templates/HANDOFF.md", "handoffs/README.md", "docs/handoffs.md",
		"01_HANDOFF_PROTOCOL.md", "docs/patterns/handoff.md", ".claude/commands/handoff.md", "skills/handoff/SKILL.md", "create_handoff.md",
		".github/workflows/handoff.yml", "handoff.schema.json", "handoff.prompt.md",
	}
	for _, name := range slices.Concat(taken, left) {
		var folder Folder
		for part := range strings.SplitSeq(path.Dir(name), "/") {
			folder = folder.Enter(part)
		}
		if verdict := folder.Judge(path.Base(name)); verdict.Take != slices.Contains(taken, name) {
			t.Errorf("%s: %+v", name, verdict)
		}
	}
}
