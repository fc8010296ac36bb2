package cite

import (
	"slices"
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

func TestBackslashes(t *testing.T) {
	for text, want := range map[string][]string{
		"See `lib\\queue\\retry.py:12`.":        {"lib/queue/retry.py"},
		`See .\lib\retry.py and ..\docs\a.md.`:  {"lib/retry.py", "../docs/a.md"},
		"See `lib\\\\retry.py`.":                {"lib/retry.py"},
		"See `lib\\__init__.py`.":               {"lib/__init__.py"},
		"```\nlib\\a.py\nlib\\b.py\n```":        {"lib/a.py", "lib/b.py"},
		`See retry\_test.py and lib/a\_b.py.`:   nil,
		"See `C:\\work\\a.py`, `\\\\nas\\a.py`": nil,
		"Match `retry\\.py` or `\\d+\\w.py`.":   nil,
		"See `%APPDATA%\\queue\\a.json`.":       nil,
	} {
		var got []string
		for _, citation := range Find(tree.Parse("HANDOFF.md", []byte(text)), &handoff.Handoff{}).Citations {
			got = append(got, citation.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
