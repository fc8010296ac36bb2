package prose

import "testing"

func TestShellPathIsOneWordAndNoFlag(t *testing.T) {
	for path, want := range map[string]string{
		"notes/Übergabe-2.md": "notes/Übergabe-2.md",
		"my notes/$HOME.md":   "'my notes/$HOME.md'",
		"it's.md":             `'it'\''s.md'`,
		"-rf.md":              "./-rf.md",
	} {
		if got := ShellPath(path); got != want {
			t.Errorf("ShellPath(%q) = %s, want %s", path, got, want)
		}
	}
}
