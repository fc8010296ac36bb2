package tree_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/engine/tree"
)

// sketch gives each node's line, its depth in dots, its kind, its key and its text.
func sketch(file *tree.File) string {
	var lines []string
	for node := range file.Root.All() {
		if node == file.Root {
			continue
		}
		depth := ""
		for above := node.Parent; above != file.Root; above = above.Parent {
			depth += "."
		}
		box := [...]string{"", "[ ]", "[x]"}[node.Box]
		lines = append(lines, fmt.Sprintf("%d %s%s%s %s=%s", file.Position(node.Range.Start).Line, depth, node.Kind, box, node.Key, node.Text))
	}
	return strings.Join(lines, "; ")
}

var pastedForms = []struct{ name, text, want string }{
	{"Slack", "Sender Name  9:05 AM\n*Handoff: mail queue*\n*Status:* blocked\n:warning: *Blockers*\n• No key\n    ◦ Ask ops\n*Next*\n• :white_check_mark: Drain\n",
		"2 section Handoff: mail queue=; 3 .paragraph Status=blocked; 4 .paragraph Blockers=; 5 ..item =No key; 6 ...item =Ask ops; " +
			"7 .paragraph Next=; 8 ..item[x] =Drain"},
	{"Slack's other headers", "sender\n  14:05\n*Owner*: Ops\n[2:07 PM] sender: Status: done\n", "3 paragraph Owner=Ops; 4 paragraph Status=done"},
	{"Slack's code", "```make\nmake check```\n*Owner:* Ops\n", "1 code =make\nmake check; 3 paragraph Owner=Ops"},
	{"other callouts", "> [!info] Owner: Ops\n\n> [!tip] Hint\n> Be quick.\n",
		"1 quote =; 1 .paragraph Owner=Ops; 3 quote =; 3 .paragraph Hint=Be quick."},
	{"a sentence with a time", "Deploy at 9:05 AM\n", "1 paragraph =Deploy at 9:05 AM"},
	{"Jira lists", "h2. Next\n# (/) Drain\n## (x) Retry\n#* Twice\n# Ship\n*Owner:* Ops\n",
		"1 section Next=; 2 .item[x] =Drain; 3 ..item[ ] =Retry; 4 ..item =Twice; 5 .item =Ship; 6 .paragraph Owner=Ops"},
	{"Jira blocks", "{panel:title=Blockers|borderStyle=solid}\n* No key\n{panel}\n{code:sh}\nh1. make\n{code}\n{noformat}ok{noformat}\nEnd.\n",
		"1 section Blockers=; 2 .item =No key; 4 code =h1. make; 7 code =ok; 8 paragraph =End."},
	{"Jira table", "||Step||Link||\n|Drain|[log|x.txt]|\nEnd.\n",
		"1 table =; 1 .row =; 1 ..cell =Step; 1 ..cell =Link; 2 .row =; 2 ..cell Step=Drain; 2 ..cell Link=[log|x.txt]; 3 paragraph =End."},
	{"Obsidian", "status:: blocked\n\n> [!todo]- Next\n> - [-] Drain\n> - [>] Retry\n\n%%\nOwner: nobody\n%%\n",
		"1 paragraph status=blocked; 3 section Next=; 4 .item[x] =Drain; 5 .item[ ] =Retry; 7 comment =%%\nOwner: nobody\n%%"},
	{"a word processor's bullets", "Blockers\n●\tNo key\no\tAsk ops\n§\tBy mail\n●\tNo disk\nNEXT STEPS\n1)\tDrain\na.\tFirst half\nb.\tRest\n2)\tShip\n",
		"1 section Blockers=; 2 .item =No key; 3 ..item =Ask ops; 4 ...item =By mail; 5 .item =No disk; " +
			"6 section NEXT STEPS=; 7 .item =Drain; 8 ..item =First half; 9 ..item =Rest; 10 .item =Ship"},
	{"dashes, boxes and tabs", "Done\n– Drain\n– Retry\n\nTo do\n☐ Ship\n\nBlockers\n\tNo key\n\tNo disk\n",
		"1 section Done=; 2 .item =Drain; 3 .item =Retry; 5 section To do=; 6 .item[ ] =Ship; 8 section Blockers=; 9 .item =No key; 10 .item =No disk"},
	{"bare titles", "Mail queue\n\nGoal\nEmpty the queue\n\nStatus\nComplete\n\nBlockers\n\nNone\n\nOdds and ends\nAll is well.\n",
		"1 section Mail queue=; 3 .section Goal=; 4 ..paragraph =Empty the queue; 6 .section Status=; 7 ..paragraph =Complete; " +
			"9 .section Blockers=; 11 ..paragraph =None; 13 .section Odds and ends=; 14 ..paragraph =All is well."},
	{"drawn titles", "+------+\n| Mail |\n+------+\nOwner: Ops\nGoal\n~~~~\n    Empty it.\n\n== Next ==\n     - Drain\n     - Ship\n",
		"1 section Mail=; 4 .paragraph Owner=Ops; 5 .section Goal=; 7 ..paragraph =Empty it.; 9 .section Next=; 10 ..item =Drain; 11 ..item =Ship"},
	{"underlined titles", "Next steps\n---\nDrain\n\n2. Blockers\n-----------\nNo key\n",
		"1 section Next steps=; 3 .paragraph =Drain; 5 section 2. Blockers=; 7 .paragraph =No key"},
	{"ideographic spaces", "##\u3000次\n-\u3000送る\n\u3000- 確認\n・直す\n", "1 section 次=; 2 .item =送る; 3 ..item =確認; 4 .item =直す"},
	{"details", "## Notes\n<details>\n<summary><b>Blockers</b></summary>\n\nNo key.\n</details>\n\nEnd.\n",
		"1 section Notes=; 2 .section Blockers=; 5 ..paragraph =No key.; 8 .paragraph =End."},
	{"TOML", "+++\nstatus = 'done'\nsteps = [\n  \"a\\tb\", [1]]\n[git]\nclean = true\n[[notes]]\nat = { day = 2026-03-01 }\n+++\nEnd.\n",
		"1 object =; 2 .string status=done; 3 .array steps=; 4 ..string =a\tb; 4 ..array =; 4 ...number =1; 5 .object git=; 6 ..bool clean=true; " +
			"7 .array notes=; 7 ..object =; 8 ...object at=; 8 ....string day=2026-03-01; 10 paragraph =End."},
	{"a fence in chat", "Sure, here it is:\n\n```markdown\n---\nstatus: open\n---\n## Next\n```sh\nmake\n```\n```\nAnything else?\n",
		"4 object =; 5 .string status=open; 7 section Next=; 8 .code =make"},
	{"fenced JSON", "Here:\n```\n{\"goal\": \"Empty it\",\n\"next_action\": \"Drain\"}\n```\n", "3 string goal=Empty it; 4 string next_action=Drain"},
	{"fenced YAML", "```yaml\ngoal: Empty it\nnext: Drain\n```\n", "2 string goal=Empty it; 3 string next=Drain"},
	{"details in a pull request", "## Checklist\n- [ ] Signed\n\n<details><summary>Agent handoff</summary>\n\n```md\nGoal: a\nNext: b\n```\n</details>\n",
		"7 paragraph Goal=a; 8 paragraph Next=b"},
	{"a fence in a pull request", "## Summary\nFaster.\n## Handoff\n````\nGoal: a\nNext: b\n````\n## Checklist\n- [ ] Signed\n",
		"5 paragraph Goal=a; 6 paragraph Next=b"},

	{"an example in a handoff", "Next: copy this\n```md\nGoal: a\nNext: b\n```\n", "1 paragraph Next=copy this; 2 code =Goal: a\nNext: b"},
	{"an example under a heading", "## Next\nCopy it.\n## Handoff\n```md\nGoal: a\nNext: b\n```\n",
		"1 section Next=; 2 .paragraph =Copy it.; 3 section Handoff=; 4 .code =Goal: a\nNext: b"},
	{"two blocks", "```md\nGoal: a\nNext: b\n```\n```sh\nmake\n```\n", "1 code =Goal: a\nNext: b; 5 code =make"},
	{"other data", "It answers:\n```json\n{\"status\": 1, \"next\": 2}\n```\n", "1 paragraph It answers=; 2 .code ={\"status\": 1, \"next\": 2}"},
	{"Markdown stays Markdown", "## Notes\nBlockers\n- One\n\n*Aside*\n\nIt failed\n– twice.\n\n    • code\n\n```\n• x\n```\nh2. Text\n",
		"1 section Notes=; 2 .paragraph =Blockers; 3 .item =One; 5 .paragraph =*Aside*; 7 .paragraph =It failed\n– twice.; " +
			"10 .code =• code; 12 .code =• x; 15 .paragraph =h2. Text"},
}

func TestPastedForms(t *testing.T) {
	for _, form := range pastedForms {
		file := tree.Parse("handoff.txt", []byte(form.text))
		if diff := cmp.Diff(strings.Split(form.want, "; "), strings.Split(sketch(file), "; ")); diff != "" || file.Fault != nil {
			t.Errorf("%s: fault %v\n%s", form.name, file.Fault, diff)
		}
		for node := range file.Root.All() {
			if node.Unclosed {
				t.Errorf("%s: a %s is unclosed", form.name, node.Kind)
			}
		}
	}
}

func TestFaultsInPastedFormsHaveTheirLine(t *testing.T) {
	for text, line := range map[string]int{
		"+++\na = 1\nb = oops\n+++\n":                              3,
		"+++\na = 1\na = 2\n+++\n":                                 3,
		"+++\na = 1\n\n# Title\n":                                  1,
		"Here:\n```json\n{\"goal\": \"a\",\n\"next\": 'b'}\n```\n": 4,
	} {
		file := tree.Parse("a.md", []byte(text))
		if file.Fault == nil || file.Position(file.Fault.Range.Start).Line != line {
			t.Errorf("%q has the fault %+v, want one on line %d", text, file.Fault, line)
		}
	}
}

func TestEditingPastedTextKeepsItsMarks(t *testing.T) {
	const text = "Here:\r\n```\r\nStatus: open\r\nNext steps\r\n●\tDrain\r\n○\tOLD\r\n```\r\n"
	file := tree.Parse("a.txt", []byte(text))
	item := file.Enclosing(strings.Index(file.Text, "OLD"))
	got := string(file.Apply(tree.Edit{Range: item.TextRange, Text: "new"}))
	if want := strings.Replace(text, "OLD", "new", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyMixOfPastedLinesHasExactRanges(t *testing.T) {
	var pieces []string
	for _, form := range pastedForms {
		for line := range strings.Lines(form.text) {
			pieces = append(pieces, line, strings.TrimSuffix(line, "\n"), "\t", "\n")
		}
	}
	for seed := range 3000 {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 4, 24).Example(seed), "")
		file := tree.Parse("a.md", []byte(text))
		for node := range file.Root.All() {
			for _, r := range []tree.Range{node.Range, node.KeyRange, node.TextRange, node.Head()} {
				if file.Clamp(r) != r {
					t.Fatalf("%q: a %s has the range %v", text, node.Kind, r)
				}
			}
			if node.Kind >= tree.Document && node.Key != file.Text[node.KeyRange.Start:node.KeyRange.End] {
				t.Fatalf("%q: the key %q is not at its range", text, node.Key)
			}
		}
	}
}
