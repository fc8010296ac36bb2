package cli

import (
	"strings"
	"testing"
)

func TestTheHelpFitsAScreen(t *testing.T) {
	_, help, _ := runApp("", "--help")
	if lines := strings.Count(help, "\n"); lines > 45 {
		t.Errorf("the help has %d lines", lines)
	}
	for line := range strings.Lines(help) {
		if len(line) > 80 {
			t.Errorf("this line would wrap: %s", line)
		}
	}
	for _, name := range commandNames() {
		if !strings.Contains(help, "\n  "+name+" ") {
			t.Errorf("the help lacks %s", name)
		}
		if code, page, _ := runApp("", "help", name); code != 0 || !strings.HasPrefix(page, "Usage: handofflint "+name) {
			t.Errorf("help %s exits %d:\n%s", name, code, page)
		}
	}
}
