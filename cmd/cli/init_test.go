package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/internal/hook"
)

func TestInitHasAFlagForEveryClient(t *testing.T) {
	for _, client := range hook.Clients {
		t.Chdir(t.TempDir())
		_, stdout, stderr := runApp("", "init", "--"+client.Name)
		if !strings.Contains(stdout, "init --agents-md") {
			t.Errorf("%s: the lines for AGENTS.md are not offered:\n%s%s", client.Name, stdout, stderr)
		}
		if got := strings.Count(readPage(t, client.Settings), "hook "+client.Name); got != len(client.Triggers) {
			t.Errorf("%s has %d hooks, want %d", client.Settings, got, len(client.Triggers))
		}
	}
}

func TestInitAddsTheSkillsLoopToAgentsMDOnce(t *testing.T) {
	skill := readPage(t, "../../.claude-plugin/handofflint/skills/handoff/SKILL.md")
	const ours = "\ufeff# Rules\r\n\r\nBe kind."
	inProjectWith(t, map[string]string{"CLAUDE.md": ours})
	if err := os.Symlink("CLAUDE.md", "AGENTS.md"); err != nil {
		t.Skip(err)
	}
	runApp("", "init", "--agents-md")
	runApp("", "init", "--agents-md")
	added, kept := strings.CutPrefix(readPage(t, "AGENTS.md"), ours+"\r\n\r\n## Handoffs\r\n\r\n")
	if !kept || !strings.Contains(added, " tick ") || !strings.Contains(strings.ReplaceAll(skill, "\n", "\r\n"), added) {
		t.Errorf("AGENTS.md holds %q", added)
	}
}
