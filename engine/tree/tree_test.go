package tree_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine/tree"
)

// outline lists each node with its kind, key and source.
func outline(file *tree.File) []string {
	var lines []string
	for node := range file.Root.All() {
		if node != file.Root {
			lines = append(lines, fmt.Sprintf("%s %s %q %q", node.Location(), node.Kind, node.Key, node.Raw()))
		}
	}
	return lines
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"a.json", `{"é": [1, {"b": "x\ny"}], "c": null}`, []string{
			`é array "é" "[1, {\"b\": \"x\\ny\"}]"`, `é[0] number "" "1"`, `é[1] object "" "{\"b\": \"x\\ny\"}"`,
			`é[1].b string "b" "\"x\\ny\""`, `c null "c" "null"`,
		}},
		{"a.yaml", "é😀: [a, 'it''s' ] # note\nb: &n !!str 12\nc: |\n  one\n  two\nd: one\n  two\ne: *n\n---\nf:\n  - {}\n", []string{
			`é😀 array "é😀" "[a, 'it''s' ]"`, `é😀[0] string "" "a"`, `é😀[1] string "" "'it''s'"`, `b string "b" "12"`,
			`c string "c" "|\n  one\n  two"`, `d string "d" "one\n  two"`, `e string "e" "*n"`, `f array "f" "- {}"`, `f[0] object "" "{}"`,
		}},
		{"a.md", "---\na: 1\n---\nTitle\n=====\n**Owner:** Ops\nBlockers:\n- [ ] one\n  - two\n\n<next>\n```\n# no\n```\n</next>\n", []string{
			`$ object "" "---\na: 1\n---"`, `a number "a" "1"`,
			`Title section "Title" "Title\n=====\n**Owner:** Ops\nBlockers:\n- [ ] one\n  - two\n\n<next>\n` + "```\\n# no\\n```" + `\n</next>"`,
			`Title paragraph "Owner" "**Owner:** Ops"`, `Title paragraph "Blockers" "Blockers:\n- [ ] one\n  - two"`,
			`Title item "" "- [ ] one\n  - two"`, `Title item "" "- two"`,
			`next section "next" "<next>\n` + "```\\n# no\\n```" + `\n</next>"`, `next code "" "` + "```\\n# no\\n```\"",
		}},
		{"a.md", "| A | B |\n|---|---|\n| x\\|y | z\n", []string{
			`$ table "" "| A | B |\n|---|---|\n| x\\|y | z"`, `$ row "" "| A | B |"`, `$ cell "" "A"`, `$ cell "" "B"`,
			`$ row "" "| x\\|y | z"`, `$ cell "A" "x\\|y"`, `$ cell "B" "z"`,
		}},
	} {
		file := tree.Parse(c.name, []byte(c.text))
		if diff := cmp.Diff(c.want, outline(file)); diff != "" || file.Fault != nil {
			t.Errorf("%s: fault %v\n%s", c.name, file.Fault, diff)
		}
	}
}

func TestYAMLScalarsAreReadAsWritten(t *testing.T) {
	root := tree.Parse("a.yaml", []byte("a: 0123456\nb: 12345e7\nc: 2026-03-10\nd: no\n")).Root
	for key, want := range map[string]string{"a": "0123456", "b": "12345e7", "c": "2026-03-10", "d": "no"} {
		if node := root.Get(key); !node.IsText() || node.Text != want {
			t.Errorf("%s is %q, want %q", key, node.Text, want)
		}
	}
}

func TestBrokenYAMLKeepsItsOtherKeys(t *testing.T) {
	file := tree.Parse("a.md", []byte("---\nsteps:\n  - one\nnext: fix: retry loop\nowner: Ops\n---\n# Title\n"))
	front := file.Frontmatter
	if file.Fault == nil || front.Get("next").Text != "fix: retry loop" || front.Get("owner").Text != "Ops" || front.Get("steps").Kind != tree.Array || file.Root.Get("Title") == nil {
		t.Errorf("fault %v, tree %q", file.Fault, outline(file))
	}
}

func TestAliasBombIsRefused(t *testing.T) {
	text := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	if file := tree.Parse("a.yaml", []byte(text)); file.Root != nil || !strings.Contains(file.Fault.Message, "aliases") {
		t.Errorf("fault %v", file.Fault)
	}
}

func TestSyntaxWithoutAnExtension(t *testing.T) {
	for text, want := range map[string]tree.Syntax{
		" {}": tree.JSON, `["a"]`: tree.JSON, "goal: a\nnext:\n- b\n": tree.YAML,
		"[link](a)": tree.Markdown, "Goal: a\nNext: b\n": tree.Markdown, "---\na: b\nc: d\n---\nText.\n": tree.Markdown,
	} {
		if got := tree.Parse("stdin", []byte(text)).Syntax; got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestPositionsCountCodePointsAndUTF16Units(t *testing.T) {
	text := "a\n" + strings.Repeat("é😀", 200) + "x"
	if got, want := tree.Parse("a.md", []byte(text)).Position(len(text)-1), (tree.Position{Line: 2, Column: 401, UTF16Column: 601}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func inUTF16(text string, bigEndian bool) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		pair := []byte{byte(unit), byte(unit >> 8)}
		if bigEndian {
			slices.Reverse(pair)
		}
		data = append(data, pair...)
	}
	return data
}

func TestEveryWayOfSavingReadsAndWritesAlike(t *testing.T) {
	const clean = "---\nowner: Zoë\n---\n# 😀\n- one\n"
	lineEnds := func(end string) func(string) []byte {
		return func(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", end)) }
	}
	for name, save := range map[string]func(string) []byte{
		"BOM": func(text string) []byte { return []byte("\uFEFF" + text) }, "CRLF": lineEnds("\r\n"), "CR": lineEnds("\r"),
		"UTF-16LE":        func(text string) []byte { return inUTF16("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"), false) },
		"UTF-16BE":        func(text string) []byte { return inUTF16("\uFEFF"+text, true) },
		"UTF-16, no BOM":  func(text string) []byte { return inUTF16(text, false) },
		"no last newline": func(text string) []byte { return []byte(strings.TrimSuffix(text, "\n")) },
		"blank lines":     func(text string) []byte { return []byte("\n\n" + text) },
	} {
		file := tree.Parse("a.md", save(clean))
		if diff := cmp.Diff(outline(tree.Parse("a.md", []byte(clean))), outline(file)); diff != "" {
			t.Fatalf("%s:\n%s", name, diff)
		}
		got := file.Apply(tree.Edit{Range: file.Frontmatter.Get("owner").Range, Text: "Ops\nnew: key"})
		if want := save(strings.Replace(clean, "Zoë", "Ops\nnew: key", 1)); !bytes.Equal(got, want) {
			t.Errorf("%s: edited to %q, want %q", name, got, want)
		}
	}
	if fault := tree.Parse("a.json", inUTF16("\uFEFF{}", false)).Fault; fault == nil || !strings.Contains(fault.Message, "UTF-16") {
		t.Errorf("JSON in UTF-16 gives %v", fault)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, "b\n"]}`, "a: &x [b, {c: 'd'}]\ne: *x\nf: |\n  g\n", "---\na: b: c\n---\n# T\n> - [ ] **K:** v\n\n|a|b|\n|-|-|\n<x>\n```\n</x>\n"} {
		f.Add([]byte(seed))
	}
	for _, form := range pastedForms {
		f.Add([]byte(form.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.json", "a.yaml", "a.md", "a.txt"} {
			file := tree.Parse(name, data)
			if file.Root == nil && file.Fault == nil {
				t.Fatalf("%s: neither a tree nor a fault", name)
			}
			// Clamp also moves a range that cuts a character.
			for node := range file.Root.All() {
				for _, r := range []tree.Range{node.Range, node.KeyRange, node.TextRange, node.Head()} {
					if file.Clamp(r) != r {
						t.Fatalf("%s: a %s has the range %v in %d bytes", name, node.Kind, r, len(file.Text))
					}
				}
			}
			if file.Root != nil && !bytes.Equal(file.Apply(), data) {
				t.Fatalf("%s: no edit changes the bytes", name)
			}
		}
	})
}

func TestYAMLDirective(t *testing.T) {
	for name, text := range map[string]string{
		"a.yaml":  "%YAML 1.2\n---\nnote: \"kept\n%YAML 1.2\"\n",
		"b.yml":   "# saved by a tool\r\n%YAML  1.2 # the version\r\n%TAG ! tag:example.com,2026:\r\n---\r\nnote: kept %YAML 1.2\r\n...\r\n",
		"c.yaml":  "%YAML 1.1\n---\nnote: kept %YAML 1.2\n",
		"no name": "%YAML 1.2\n---\nnote: kept %YAML 1.2\n",
	} {
		file := tree.Parse(name, []byte(text))
		if file.Fault != nil || file.Root.Get("note").Text != "kept %YAML 1.2" {
			t.Errorf("%s: fault %v, root %+v", name, file.Fault, file.Root)
		}
	}
}
