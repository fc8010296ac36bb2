package cli

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/resume"
)

func TestOnlyAPersonBreaksATie(t *testing.T) {
	tie := &resume.Tie{Folder: ".", Open: []*resume.Verdict{{Entry: resume.Entry{File: "b.md"}}, {Entry: resume.Entry{File: "c.md"}}}}
	for answer, want := range map[string]string{"1\n": "b.md", "2\r\n": "c.md", "\n": "", "": "", "0\n": "", "3\n": "", "b\n": ""} {
		var asked strings.Builder
		got := ""
		chosen := tieBreaker{strings.NewReader(answer), &asked}.ask(tie)
		if chosen != nil {
			got = chosen.File
		}
		if got != want || !strings.Contains(asked.String(), "2. c.md") {
			t.Errorf("the answer %q chose %q, want %q, after:\n%s", answer, got, want, &asked)
		}
	}
}
