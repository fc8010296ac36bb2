package shell

import "testing"

func TestPathIsOneWordAndNoFlag(t *testing.T) {
	for path, want := range map[string]string{
		"notes/Übergabe-2.md": "notes/Übergabe-2.md",
		"my notes/$HOME.md":   "'my notes/$HOME.md'",
		"it's.md":             `'it'\''s.md'`,
		"-rf.md":              "./-rf.md",
	} {
		if got := Path(path); got != want {
			t.Errorf("Path(%q) = %s, want %s", path, got, want)
		}
	}
}

func TestCommandKeepsQuotes(t *testing.T) {
	// The line means the same to sh and to cmd.
	out, err := Command(t.Context(), `"git" -c "user.name=a  b" config user.name`).Output()
	if err != nil || string(out) != "a  b\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
