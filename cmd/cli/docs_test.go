package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/rules"
)

var (
	update = flag.Bool("update", false, "rewrite the generated parts of the docs")
	manual = flag.String("manual", "../..", "the folder of README.md and docs, such as those of a release")
)

func wantPage(t *testing.T, page, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(readPage(t, page), want); diff != "" {
		t.Errorf("%s is out of date; run go test ./cmd/cli -run Docs -update\n%s", page, diff)
	}
}

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// pages moves to the project's root, and lists the manual.
func pages(t *testing.T) []string {
	t.Helper()
	t.Chdir(*manual)
	names, err := filepath.Glob("docs/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(names, "README.md")
}

func TestDocsHoldTheRuleReference(t *testing.T) {
	var index, sections strings.Builder
	for _, rule := range slices.SortedFunc(slices.Values(rules.All()), func(a, b *engine.Rule) int { return strings.Compare(a.Code, b.Code) }) {
		fmt.Fprintf(&index, "| [`%s`](#%[1]s) | %s |\n", rule.Code, rule.Summary)
		fmt.Fprintf(&sections, "\n## %s\n\n%s", rule.Code, report.Explanation(rule))
	}
	wantPage(t, "../../docs/rules.md", "# Rules\n\nThis page is generated from the rules' source. `handofflint explain CODE` prints one section of it.\n\n"+
		"| Code | In a good handoff |\n|---|---|\n"+index.String()+sections.String())
}

// TestDocsShowRealOutput runs each command in a console block, and compares what follows it.
func TestDocsShowRealOutput(t *testing.T) {
	blocks, words := regexp.MustCompile("(?s)```console\n.*?```"), regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	for _, page := range pages(t) {
		wantPage(t, page, blocks.ReplaceAllStringFunc(readPage(t, page), func(block string) string {
			fresh := "```console\n"
			for line := range strings.Lines(block) {
				if !strings.HasPrefix(line, "$ ") {
					continue
				}
				args, stdin := words.FindAllString(line, -1), ""
				if args[1] == "echo" { // echo 'TEXT' | handofflint
					args, stdin = args[3:], strings.Trim(args[2], "'")
				}
				if args[1] != "handofflint" {
					t.Fatalf("%s: cannot run %q", page, line)
				}
				for i := range args {
					args[i] = strings.Trim(args[i], `"'`)
				}
				_, stdout, stderr := runApp(stdin, args[2:]...)
				if stdout == "" {
					t.Errorf("%s: %q prints nothing", page, line)
				}
				fresh += line + stdout + stderr
			}
			return fresh + "```"
		}))
	}
}

// TestDocsShowCommandsThatParse covers the commands that write, or that need a project of their own.
func TestDocsShowCommandsThatParse(t *testing.T) {
	blocks, words := regexp.MustCompile("(?s)```(sh|console)\n.*?```"), regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	a := newApp(context.Background(), Options{Stdout: io.Discard, Stderr: io.Discard})
	for _, page := range pages(t) {
		for line := range strings.Lines(strings.ReplaceAll(strings.Join(blocks.FindAllString(readPage(t, page), -1), "\n"), "\\\n", "")) {
			args := words.FindAllString(strings.TrimPrefix(line, "$ "), -1)
			if len(args) == 0 || args[0] != "handofflint" {
				continue
			}
			if end := slices.IndexFunc(args, func(word string) bool { return strings.ContainsAny(word[:1], "#|<>&") }); end >= 0 {
				args = args[:end]
			}
			if _, err := a.parse(args[1:]); err != nil && !errors.Is(err, exitCode(0)) {
				t.Errorf("%s: %s%v", page, line, err)
			}
		}
	}
}

// TestDocsShowFlagsAndCodesThatExist covers the first column of the tables.
func TestDocsShowFlagsAndCodesThatExist(t *testing.T) {
	var help strings.Builder
	help.WriteString("--version\n")
	for _, command := range commandNames() {
		_, stdout, _ := runApp("", command, "--help")
		help.WriteString(stdout)
	}
	for _, command := range []string{"list", "sync", "run", "handover"} {
		_, stdout, _ := runApp("", "tasks", command, "--help")
		help.WriteString(stdout)
	}
	flags, codes := regexp.MustCompile("(?m)^\\| `(--[a-z-]+)"), regexp.MustCompile("(?m)^\\| \\[`(\\w+)`\\]\\(#")
	for _, page := range pages(t) {
		for _, shown := range flags.FindAllStringSubmatch(readPage(t, page), -1) {
			if !regexp.MustCompile(shown[1] + `[ =\n]`).MatchString(help.String()) {
				t.Errorf("%s: no command takes %s", page, shown[1])
			}
		}
	}
	for _, shown := range codes.FindAllStringSubmatch(readPage(t, "docs/rules.md"), -1) {
		if code, _, stderr := runApp("", "explain", shown[1]); code != 0 {
			t.Errorf("docs/rules.md: %s", stderr)
		}
	}
}

func TestDocsLinkToWhatExists(t *testing.T) {
	links, code := regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range pages(t) {
		for _, link := range links.FindAllStringSubmatch(code.ReplaceAllString(readPage(t, page), ""), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !strings.Contains(strings.NewReplacer(" ", "-", "`", "").Replace(strings.ToLower(readPage(t, target))), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no section %s", page, target, link[2])
			}
		}
	}
}
