package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/cli"
)

func TestShiftLogsAreFoundReadAndTallied(t *testing.T) {
	folder := t.TempDir()
	log := filepath.Join(folder, "night.shift.json")
	text := `{"crew": "Night crew", "carry_over": ["Drain the retry queue"], "holds": ["No quota yet", "No licence yet"]}`
	if err := os.WriteFile(log, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{folder, "--format", "tally", "--only", "acme_blocker_ticket"}, "code,findings\nacme_blocker_ticket,2\n"},
		{[]string{"show", log}, "shift-log"},
		{[]string{"list", folder}, "Drain the retry queue"},
	} {
		var out strings.Builder
		program := options()
		program.Stdout, program.Stderr = &out, &out
		if code := cli.Run(t.Context(), c.args, program); code > 1 || !strings.Contains(out.String(), c.want) {
			t.Errorf("%v exits %d and prints\n%s\nwant %q", c.args, code, &out, c.want)
		}
	}
}
