package engine_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// linterIn writes the files into a new folder, and returns a linter that works in a folder below it.
func linterIn(t testing.TB, below string, options engine.Options, sets ...map[string]string) (linter *engine.Linter, root string) {
	t.Helper()
	root = t.TempDir()
	for _, files := range sets {
		for name, text := range files {
			ruletest.Write(t, root, engine.File{Name: name, Text: text})
		}
	}
	workspace, err := engine.NewWorkspace(filepath.Join(root, below))
	if err != nil {
		t.Fatal(err)
	}
	options.Workspace, options.FindConfig = workspace, true
	if linter, err = engine.NewLinter(nil, options); err != nil {
		t.Fatal(err)
	}
	return linter, root
}

func messagesFor(t testing.TB, linter *engine.Linter, paths ...string) string {
	t.Helper()
	report, err := linter.Check(paths...)
	if err != nil {
		return err.Error()
	}
	var messages []string
	for finding := range report.Findings() {
		messages = append(messages, finding.Message)
	}
	return strings.Join(messages, "\n")
}

func TestAScriptReadsOnlyItsProject(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3x9Qk2Z", 4)
	linter, root := linterIn(t, "shop/docs", engine.Options{}, map[string]string{
		"shop/" + scriptPath: "def check(doc, ctx): ctx.report(None, repr(ctx.read(doc.text)))",
		"private.txt":        "private", "shop/.git/config": "private", "shop/docs/saved.txt": "saved",
		"shop/.git/HEAD": "", "shop/.git/objects/a": "", "shop/.git/refs/a": "",
		"shop/teams.txt": "\uFEFFa\r\nb", "shop/empty": "", "shop/key.env": "KEY=" + token,
		"shop/big.txt": strings.Repeat("x", 1<<20+1), "shop/image": "a\x00b",
	})
	for link, target := range map[string]string{"in": "teams.txt", "out": "../private.txt", "up": "..", "git": ".git"} {
		if err := os.Symlink(target, filepath.Join(root, "shop", link)); err != nil {
			t.Skip(err)
		}
	}
	linter.Workspace().SetText("saved.txt", []byte("edited"))
	linter.Workspace().SetText("new.txt", []byte("new"))
	wants := map[string]string{
		"teams.txt": `"a\nb"`, "docs/../teams.txt": `"a\nb"`, "in": `"a\nb"`, "empty": `""`,
		"docs/saved.txt": `"edited"`, "docs/new.txt": `"new"`,
	}
	for _, path := range []string{
		"gone", "docs", ".", "big.txt", "image", "../private.txt", "out", "up/private.txt",
		".git/config", "git/config", filepath.Join(root, "private.txt"),
	} {
		wants[path] = "None"
	}
	read := func(path string) string {
		linter.Workspace().SetText("HANDOFF.md", []byte(path))
		return messagesFor(t, linter, "HANDOFF.md")
	}
	for path, want := range wants {
		if got := read(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	ruletest.Write(t, root, engine.File{Name: "shop/" + scriptPath, Text: "def check(doc, ctx): ctx.report(None, str('aB3x9' in ctx.read(doc.text)))"})
	if got := read("key.env"); got != "False" {
		t.Errorf("whether the script saw the secret: %s", got)
	}
}

func TestAScriptSeesTheOtherHandoffs(t *testing.T) {
	const text = "Owner: Billing\n\nNext: replay the export\n"
	files := map[string]string{
		".git": "", ".handofflint.yaml": "exclude: [old]", "README.md": text, "old/HANDOFF.md": text,
		"HANDOFF.md": text, "docs/handoffs/a.md": text, "docs/handoffs/b.md": text,
		"lib/.git": "", "lib/HANDOFF.md": text,
	}
	for body, want := range map[string]string{
		"ctx.report(None, doc.project_path + str([o.project_path for o in ctx.others()]))": `docs/handoffs/a.md["HANDOFF.md", "docs/handoffs/b.md"]`,
		"ctx.report(None, ctx.others()[1].handoff.owner.text)":                             "Unsaved",
		"ctx.report(ctx.others()[0].handoff.owner, 'x')":                                   "this place is in another handoff",
		"ctx.others()[0].handoff.next_steps.clear()":                                       "frozen",
		"ctx.others()[0].tree.children.clear()":                                            "frozen",
	} {
		linter, _ := linterIn(t, "docs/handoffs", engine.Options{}, files, scripting(body))
		linter.Workspace().SetText("b.md", []byte("Owner: Unsaved\n\nNext: replay the export\n"))
		if got := messagesFor(t, linter, "a.md"); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestOptionsThatAreLists(t *testing.T) {
	script := scripting("ctx.report(None, str(ctx.options['teams']))")
	script[scriptPath] += "options = {'teams': (['a'], 'Who may own.'), 'lead': 'a'}"
	for _, c := range []struct{ configured, flag, want string }{
		{"", "", `["a"]`},
		{"teams: [b, 'c,d', 7]", "", `["b", "c,d", "7"]`},
		{"teams: '[b]{1,2}'", "", `["[b]{1,2}"]`},
		{"teams: []", "", `[]`},
		{"teams: [b]", "c, d", `["c", "d"]`},
		{"", `["c,d"]`, `["c,d"]`},
		{"", `[c`, `the option teams takes a list, written a,b or ["a","b"], not "[c"`},
		{"lead: [b]", "", ".handofflint.yaml:1:15: the option lead takes a single value, not a list"},
		{"teams: [[b]]", "", ".handofflint.yaml:1:23: expected a single value here"},
	} {
		var options engine.Options
		if c.flag != "" {
			options.RuleOptions = []engine.OptionSetting{{Code: "own", Name: "teams", Value: c.flag}}
		}
		linter, _ := linterIn(t, "", options, script, map[string]string{"HANDOFF.md": "text", ".handofflint.yaml": "rules: {own: {" + c.configured + "}}"})
		if got := messagesFor(t, linter); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestCustomFixesKeepTheFileWellFormed(t *testing.T) {
	for _, c := range []struct{ file, before, text, after string }{
		{"HANDOFF.md", "**Owner:** the old team\r\n", `"new"`, "**Owner:** the \"new\" team\r\n"},
		{"HANDOFF.md", "Owner: old old team\n", "", "Owner:   team\n"},
		{"HANDOFF.md", "---\nowner: old team\n---\n", "@new", "---\nowner: \"@new team\"\n---\n"},
		{"handoff.json", `{"owner": "the old team"}`, `<"new">`, `{"owner": "the <\"new\"> team"}`},
		{"handoff.json", `{"owner": "the \u006fld team"}`, "new", `{"owner": "the \u006fld team"}`},
		{"handoff.yaml", "owner: see old # why\n", "https://new.example/#a", "owner: see https://new.example/#a # why\n"},
		{"handoff.yaml", "owner: old and old\n", "a: b", "owner: \"a: b and a: b\"\n"},
		{"handoff.yaml", "owner: old\n", "true", "owner: \"true\"\n"},
		{"handoff.yaml", "owner: 'the old team'\n", "Ada's", "owner: \"the Ada's team\"\n"},
		{"handoff.yaml", "owner: |\n  the old team\n", "a: b", "owner: |\n  the a: b team\n"},
	} {
		for _, rule := range []map[string]string{
			declaring(fmt.Sprintf("field: owner, forbid: old, replace: %q", c.text)),
			scripting(fmt.Sprintf("[ctx.report(m, 'x', fix = %q) for m in re.finditer('old', doc.handoff.owner)]", c.text)),
		} {
			linter, _ := linterIn(t, "", engine.Options{}, rule, map[string]string{c.file: c.before})
			change, err := fix.File(context.Background(), linter, c.file)
			if diff := cmp.Diff(c.after, string(change.After)); err != nil || diff != "" {
				t.Errorf("%v: %v\n%s", rule, err, diff)
			}
		}
	}
}

func TestWhatAFixReplaces(t *testing.T) {
	const before = "**Owner:** Billing\n\nSee BILL_12.\n"
	const unless = "if doc.handoff.owner.text == 'Billing': "
	for after, rule := range map[string]map[string]string{
		"**Owner:** @billing\n\nSee BILL_12.\n":   scripting(unless + "ctx.report(doc.handoff.owner, 'x', fix = '@billing')"),
		"**Owner:** EU Billing\n\nSee BILL_12.\n": scripting(unless + "ctx.report(re.search('^', doc.handoff.owner), 'x', fix = 'EU ')"),
		"**Owner:** Billing\n\nSee $BILL-12.\n":   declaring(`field: $, forbid: '(?P<team>[A-Z]+)_(\d+)', replace: '$$${team}-${2}'`),
	} {
		linter, _ := linterIn(t, "", engine.Options{}, rule, map[string]string{"HANDOFF.md": before})
		change, err := fix.File(context.Background(), linter, "HANDOFF.md")
		if err != nil || string(change.After) != after {
			t.Errorf("got %q, want %q; %v", change.After, after, err)
		}
	}
}
