package cite

import (
	"fmt"
	"slices"
	"strings"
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

// BenchmarkFind repeats a piece up to two sizes. The scan is linear if each piece has about the same MB/s at both.
func BenchmarkFind(b *testing.B) {
	pieces := []struct{ name, text string }{
		{"open links", "[a]("},
		{"links", "[a](src/a.go)"},
		{"link marks", "]("},
		{"backticks", "`a"},
		{"one word", "a"},
		{"dots", "a. "},
		{"paths", "src/a.go "},
		{"paths among long words", "src/a.go " + strings.Repeat("not-", 240) + " "},
		{"commits", "commit 1a2b3c4 "},
		{"bare ids", "1a2b3c4 "},
		{"branches", "on branch a/* "},
		{"repositories", "the repo a.go "},
		{"Chinese", "删除a.go"},
		{"items", "- a:\n"},
		{"cells", "|a/b.c"},
		{"backslashes", `a\`},
	}
	for _, piece := range pieces {
		for _, size := range []int{128 << 10, 1 << 20} {
			b.Run(fmt.Sprintf("%s/%dKiB", piece.name, size>>10), func(b *testing.B) {
				file := tree.Parse("HANDOFF.md", []byte(strings.Repeat(piece.text, size/len(piece.text))))
				if file.Root == nil {
					b.Fatal(file.Fault)
				}
				b.SetBytes(int64(size))
				for b.Loop() {
					Find(file, &handoff.Handoff{})
				}
			})
		}
	}
}
