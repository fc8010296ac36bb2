package shell

import "testing"

func TestCommandKeepsQuotes(t *testing.T) {
	// The line means the same to sh and to cmd.
	out, err := Command(t.Context(), `"git" -c "user.name=a  b" config user.name`).Output()
	if err != nil || string(out) != "a  b\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
