package resume

import (
	"strings"
	"testing"
)

func TestOnlyAPersonBreaksATie(t *testing.T) {
	found := []*Verdict{{Entry: Entry{File: "a.md"}, closed: true}, {Entry: Entry{File: "b.md"}}, {Entry: Entry{File: "c.md"}}}
	for answer, want := range map[string]string{"1\n": "b.md", "2\r\n": "c.md", "\n": "", "": "", "0\n": "", "3\n": "", "b\n": ""} {
		var asked strings.Builder
		got := ""
		if chosen, err := (Chooser{strings.NewReader(answer), &asked}).Choose(".", found); err == nil {
			got = chosen.File
		}
		if got != want || strings.Contains(asked.String(), "a.md") || !strings.Contains(asked.String(), "2. c.md") {
			t.Errorf("the answer %q chose %q, want %q, after:\n%s", answer, got, want, &asked)
		}
	}
}
