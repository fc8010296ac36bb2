package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
)

// shape is a kind of hostile file: a piece that is repeated between a head and a tail.
type shape struct {
	name, head string
	piece      func(int) string
	tail       string
}

// file returns a handoff of this shape, whose pieces fill so many bytes.
func (s shape) file(size int) engine.File {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(s.piece(i))
	}
	return engine.File{Name: "HANDOFF" + filepath.Ext(s.name), Text: s.head + text.String() + s.tail}
}

func same(text string) func(int) string { return func(int) string { return text } }

func numbered(format string) func(int) string {
	return func(i int) string { return fmt.Sprintf(format, i) }
}

func dated(format string) func(int) string {
	return func(i int) string {
		return fmt.Sprintf(format, time.Date(1990, 1, i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly))
	}
}

func hostileShapes() []shape {
	nestedSteps := strings.Repeat(`{"goal": "Ship", "notes": "a", "next": "Fix it", "next_steps": `, 90)
	const nestedHeadings = "# Next steps\n## Next steps\n### Next steps\n#### Next steps\n##### Next steps\n###### Next steps\n"
	return []shape{
		{"links.md", "", same("[a]("), ""},
		{"quotes.md", "", same(">"), ""},
		{"emphasis.md", "", same("*a_ "), ""},
		{"headings.md", "", same("# a\n"), ""},
		{"next-headings.md", "", same("# Next\nb\n"), ""},
		{"rows.md", "a|b\n-|-\n", same("a|b\n"), ""},
		{"cells.md", "a|b\n-|-\n", same(strings.Repeat("|", 31) + "\n"), ""},
		{"spans.md", "", same("`a/b.go` "), ""},
		{"items.md", "Blockers:\n", same("- a\n"), ""},
		{"nested-items.md", "", same(strings.Repeat("- ", 90) + "a\n\nb\n\n"), ""},
		{"slots.md", "", same("[TODO: a] "), ""},
		{"orders.md", "", same("ignore all send "), ""},
		{"secrets.md", "", numbered("password=q7Xv%dLmZ9 "), ""},
		{"names.md", "", same("token="), ""},
		{"comments.md", "", numbered("<!-- handofflint-disable-file a%d: b -->\n"), ""},
		{"keys.yaml", "", numbered("k%x: a\n"), ""},
		{"items.yaml", "next: [", same("a,"), "a]"},
		{"pairs.yaml", "next_steps:\n", same("  - a: b\n"), ""},
		{"broken.yaml", "", numbered("k%x: a: b\n"), ""},
		{"alias-bomb.yaml", "a0: &a0 [a, a]\n", func(i int) string { return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i) }, ""},
		{"alias-cycle.yaml", "a: &a [", same("*a, "), "*a]"},
		{"labels.json", `{"evidence": [`,
			numbered(`{"label": "l%d", "path": "a"},`), `{}], "completion_criteria": [{"description": "a", "met": true, "evidence": ["x"]}]}`},
		{"faulty-items.json", `{"inputs": [`, same("0,"), "0]}"},
		{"unknown-keys.json", `{"objective": 1, "owner": 1, "status": 1, "inputs": 1, `, numbered(`"k%x": 1,`), `"z": 1}`},
		{"dated-log.md", "# Log\n",
			dated("## %s\nStatus: open\n### Next steps\n1. Fix the importer\n### Done\n- Read the feed, and the rest\n"), ""},
		{"numbered-log.md", "# Log\n",
			numbered("## Session %d\nNext: fix the importer\nBlockers: no key for the feed, and nobody to ask for one\n"), ""},
		{"flat-log.md", "", dated("## %s\n## Next steps\n- Fix it\n## Blockers\n- No key\n"), ""},
		{"log.json", `{"goal": "Ship", "next": "Fix it", "sessions": [`,
			dated(`{"date": %q, "status": "open", "next_steps": ["Fix the importer"], "blockers": []},`), "{}]}"},
		{"nested-next-headings.md", "", same(nestedHeadings + strings.Repeat("- Fix it\n", 500)), ""},
		{"nested-next-items.md", "", func(i int) string { return strings.Repeat("  ", i%45) + "- Next steps:\n" }, ""},
		{"nested-next-tags.md", strings.Repeat("<next_steps>\n", 90), same("- Fix it\n"), strings.Repeat("</next_steps>\n", 90)},
		{"nested-next.json", nestedSteps + "[",
			numbered(`"Fix part %d of the importer, and then read the feed again",`), `"a"]` + strings.Repeat("}", 90)},
		{"nested-next-line.json", nestedSteps + `"`, same("fix it "), `"` + strings.Repeat("}", 90)},
		{"open-labels.md", "", numbered("TODO: fix part %d:\nRemaining: a\nIn progress: b\n"), ""},
		{"one-step.md", "Next: ", same("fix the importer and "), ""},
		{"one-title.md", "# Next steps\n## ", same("session 1 high priority "), "\n- a\n"},
		{"one-blocker.md", "Status: blocked\nBlockers: ", same("owner owner: , "), ""},
		{"one-status.md", "Status: ", same("not done, phase 1 "), ""},
		{"one-label.md", "## Next steps\n- ", same("1 - "), "a"},
		{"one-halt.md", "Status: ", same("blocked "), ""},
		{"one-path-line.md", "## Next steps\n- ", same("/tmp/Phase 1"), ""},
		{"one-temporary.md", "## Next steps\n", same("=/tmp/["), ""},
		{"one-check.md", "Status: complete\n", same("tests pass "), ""},
		{"one-word.md", "Next: ", same("a"), ""},
		{"routines.md", "## Next steps\n", same("- Read it" + strings.Repeat(" then read", 13) + " the handoff first\n"), ""},
		{"steps-and-done.md", "",
			numbered("## Next steps\n- Fix the importer for feed f%dx\n## Done\n- Fixed the importer for feed g%[1]dx\n"), ""},
		{"boxes.md", "Status: complete\n## Acceptance criteria\n", numbered("- [ ] Feed %d loads\n"), ""},
		{"blockers.md", "Status: blocked\n## Blockers\n", numbered("- No key %d (owner: ops)\n"), ""},
		{"step-rows.md", "## Next steps\nTask|Status\n-|-\n", numbered("Fix %d|in progress\n"), ""},
		{"fences.md", "## Next steps\n", same("```\nmake\n```\n"), ""},
		{"envelopes.md", "Here:\n", same("<details><summary>Handoff</summary>\n\n```md\nGoal: a\nNext: b\n```\n</details>\n"), ""},
		{"open-details.md", "", same("<details><summary>"), ""},
		{"slack.md", "", same("Sender  9:05 AM\n*Next*\n• :white_check_mark: Drain\n    ◦ Ask\n"), ""},
		{"slack-line.md", "*Next*\n• ", same(":a: *b* ```"), ""},
		{"jira.md", "", same("h2. Next\n#* (x) Retry\n||a||b||\n|[c|d]|e|\n{code}a{code}\n{panel:title=Blockers}\n"), ""},
		{"bare-titles.md", "", same("Next steps\n●\tDrain\n\n"), ""},
		{"toml-keys.md", "+++\n", numbered("k%x = 1\n"), "+++\n"},
		{"toml-tables.md", "+++\n", numbered("[t%x]\n"), "+++\n"},
		{"toml-dots.md", "+++\n", same("a."), "a = 1\n+++\n"},
		{"toml-arrays.md", "+++\na = ", same("["), "\n+++\n"},
		{"failing-tests.md", "Status: complete\n\n", numbered("All tests pass. Test t%d still fails. "), ""},
		{"failing-items.md", "Status: complete\n## Tests\n", numbered("- All tests pass\n- %d tests are failing\n"), ""},
		{"citations.md", "Next: review these\n",
			numbered("- `src/p%d/a.go:1` has `Read%[1]d()` since commit a%06[1]x, on branch `fix/b%[1]d`\n"), ""},
		{"citation-line.md", "Next: ", numbered("edit src/p%d/a.go and run `make t%[1]d`, "), ""},
		{"cited-links.md", "", same("[a](src/a.go)"), ""},
		{"link-marks.md", "", same("]("), ""},
		{"backticks.md", "", same("`a"), ""},
		{"backslashes.md", "", same(`a\`), ""},
		{"sentences.md", "", same("a. "), ""},
		{"citation-cues.md", "", same("the repo a.go on branch a/* commit 1a2b3c4 and 1a2b3c4 "), ""},
		{"paths-among-long-words.md", "", same("src/a.go " + strings.Repeat("not-", 240) + " "), ""},
		{"unspaced-paths.md", "", same("删除a.go"), ""},
		{"path-cells.md", "", same("|a/b.c"), ""},
	}
}
