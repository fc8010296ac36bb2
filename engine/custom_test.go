package engine_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const (
	customJSON = `{
  "objective": "Move the exports, TODO", "owner": "Billing", "status": "blocked", "next_action": "Replay",
  "inputs": [{"label": "plan", "path": "plan.md"},
    {"label": "ticket", "url": "http://tracker.example/1"}],
  "blockers": [{"description": "No quota", "owner": "@ops"}], "schema_version": 1, "evidence": [],
  "completion_criteria": [{"description": "Totals match", "met": false, "evidence": []}], "updated_at": "2026-03-10T08:30:00Z"
}`
	customMarkdown = "# Handoff\n\nObjective: Move the exports, TODO\nStatus: In progress\nReviewer: nobody\n\n## 2. Next steps (today)\n\n- [ ] Replay the export\n- [ ] Compare, TODO\n"
	scriptPath     = ".handofflint/rules/own.star"
)

// checkProject writes files into a new working folder, and returns each finding as "file:line:column code message".
func checkProject(t *testing.T, options engine.Options, files map[string]string, git ...string) ([]string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	ruletest.Write(t, ".", engine.File{Name: "handoff.json", Text: customJSON}, engine.File{Name: "HANDOFF.md", Text: customMarkdown})
	for name, text := range files {
		ruletest.Write(t, ".", engine.File{Name: name, Text: text})
	}
	ruletest.Git(t, ".", git...)
	options.FindConfig = true
	linter, err := engine.NewLinter(nil, options)
	if err != nil {
		return nil, err
	}
	report, err := linter.Check()
	if err != nil {
		return nil, err
	}
	var found []string
	for f := range report.Findings() {
		found = append(found, fmt.Sprintf("%s:%d:%d %s %s", filepath.Ext(f.File)[1:], f.Start.Line, f.Start.Column, f.Code, f.Message))
	}
	return found, nil
}

func declaring(keys string) map[string]string {
	return map[string]string{".handofflint.yaml": "custom:\n  - {code: own, " + keys + "}\n"}
}

func scripting(body string) map[string]string {
	return map[string]string{scriptPath: "def check(doc, ctx):\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"}
}

func TestDeclaredRulePlaces(t *testing.T) {
	for keys, want := range map[string]string{
		`field: objective, match: '[A-Z]+-\d+'`:       "md:3:1 json:2:16",
		`field: objective, match: exports`:            "",
		`field: owner, match: '^@'`:                   "json:2:51",
		`field: owner, required: true`:                "md:1:1",
		`field: owner, forbid: true`:                  "json:2:51",
		`field: next_steps, forbid: [TODO, Replay]`:   "md:9:7 md:10:16 json:2:99",
		`field: status, one_of: [in_progress]`:        "json:2:72",
		`field: status, one_of: [In progress]`:        "json:2:72",
		`field: evidence, required: true`:             "md:1:1 json:5:96",
		`field: "inputs[*].url", match: '^https'`:     "json:4:32",
		`field: "inputs[*].url", required: true`:      "json:3:14",
		`field: inputs, forbid: "http:"`:              "json:4:33",
		`field: references, forbid: '\.md'`:           "json:3:45",
		`field: inputs, match: 'md$|^http'`:           "",
		`field: "inputs[*].label", forbid: http`:      "",
		`field: "inputs[1].url", required: true`:      "md:1:1",
		`field: schema_version, one_of: [2]`:          "json:5:81",
		`field: reviewer, match: '^@'`:                "md:5:1",
		`field: ticket, required: true`:               "md:1:1 json:1:1",
		`field: $.owners, match: x`:                   "",
		`field: $, forbid: TODO`:                      "md:3:30 md:10:16 json:2:35",
		`field: $, forbid: TODO, dialects: [routed]`:  "",
		`section: Rollback`:                           "md:1:1",
		`section: next STEPS`:                         "",
		`section: Next steps, forbid: TODO`:           "md:10:16",
		`section: Notes, required: false, match: '@'`: "",
	} {
		found, err := checkProject(t, engine.Options{}, declaring(keys))
		for i := range found {
			found[i], _, _ = strings.Cut(found[i], " own ")
		}
		if got := strings.Join(found, " "); err != nil || got != want {
			t.Errorf("%s: got %q, want %q; %v", keys, got, want, err)
		}
	}
}

func TestDeclaredCountsAndGuards(t *testing.T) {
	const always = "field: ticket, required: true, "
	for keys, want := range map[string]string{
		`field: next_steps, max_items: 1`:                        "md:10:1",
		`field: next_steps, min_items: 2`:                        "json:2:98",
		`field: next_steps, min_items: 1, max_items: 2`:          "",
		`field: evidence, min_items: 1, required: true`:          "md:1:1 json:5:96",
		`field: "inputs[*].url", max_items: 0`:                   "json:4:32",
		`section: Next steps, max_items: 1`:                      "md:10:1",
		`section: Next steps, min_items: 3`:                      "md:7:1",
		`section: Risks, min_items: 1`:                           "md:1:1",
		`section: Risks, min_items: 1, required: false`:          "",
		`field: "evidence[*].path", required: true`:              "",
		`field: "evidence[*]", required: true`:                   "",
		`field: "next_steps[*]", forbid: Compare`:                "md:10:7",
		`field: "blockers[*].owner", match: '^#'`:                "json:5:53",
		`field: project_path, match: '^HANDOFF'`:                 "json:1:1",
		always + `when: {field: next_steps, match: Compare}`:     "md:1:1",
		always + `when: {field: next_steps, forbid: Compare}`:    "json:1:1",
		always + `when: {field: next_steps, min_items: 2}`:       "md:1:1",
		always + `when: {field: owner}`:                          "json:1:1",
		always + `when: {field: owner, match: '.*'}`:             "json:1:1",
		always + `when: {field: owner, forbid: true}`:            "md:1:1",
		always + `when: {field: status, one_of: [blocked]}`:      "json:1:1",
		always + `when: {section: Next steps}`:                   "md:1:1",
		always + `when: [{field: owner}, {section: Next steps}]`: "",
	} {
		found, err := checkProject(t, engine.Options{}, declaring(keys))
		for i := range found {
			found[i], _, _ = strings.Cut(found[i], " own ")
		}
		if got := strings.Join(found, " "); err != nil || got != want {
			t.Errorf("%s: got %q, want %q; %v", keys, got, want, err)
		}
	}
}

func TestFaultyCountsGuardsAndFixesAreRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"field: inputs, max_items: -1":                  "2:43: max_items takes a whole number",
		"field: inputs, min_items: 0":                   "2:5: this rule could never report",
		"field: owner, max_items: 1":                    "2:31: max_items counts the entries of a list",
		"field: inputs, min_items: 2, max_items: 1":     "2:43: min_items is more than max_items",
		"section: x, when: migration":                   "2:35: when takes a condition",
		"section: x, when: {match: a}":                  "2:35: say what the rule looks at",
		"section: x, when: {field: $, mach: a}":         `2:46: unknown key "mach"`,
		"section: x, when: {field: $, required: false}": "2:56: this says nothing under when",
		"field: $, match: a, replace: b":                "2:37: replace needs a pattern under forbid",
		"field: $, forbid: a, replace: ~":               "2:38: give replace the new text",
		"field: $, forbid: (a), replace: $1b":           "2:49: the pattern `(a)` has no group \"1b\"",
		"field: project_path, forbid: a, replace: b":    "2:49: a fix cannot rename a file",
		"field: projectpath, match: a":                  `2:24: unknown field "projectpath"`,
	} {
		if _, err := checkProject(t, engine.Options{}, declaring(keys)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func TestFaultyCustomRulesAreRefused(t *testing.T) {
	const check = "def check(doc, ctx): pass\n"
	file := func(text string) map[string]string { return map[string]string{scriptPath: text} }
	for want, files := range map[string]map[string]string{
		`yaml:2:31: unknown key "mach"; did you mean "match"?`:  declaring("field: owner, mach: x"),
		`yaml:2:24: unknown field "onwer"; did you mean "owner`: declaring("field: onwer, match: x"),
		`yaml:2:24: "a[x]" is neither`:                          declaring(`field: "a[x]", match: x`),
		"yaml:2:38: this is not a valid pattern":                declaring("field: owner, match: '('"),
		"yaml:2:5: this rule could never report":                declaring("field: owner"),
		"yaml:2:5: say what the rule looks at":                  declaring("match: x"),
		"yaml:2:31: a rule looks at a field or at a section":    declaring("field: owner, section: x"),
		`yaml:2:39: unknown value "fatal"`:                      declaring("section: x, severity: fatal"),
		"yaml:1:10: a declared rule needs a code":               {".handofflint.yaml": "custom: [{section: x}]"},
		"yaml:1:17: the code rule_error is already in use":      {".handofflint.yaml": "custom: [{code: rule_error, section: x}]"},
		`yaml:1:11: there is no folder "rulse"`:                 {".handofflint.yaml": "scripts: [rulse]"},
		`yaml:1:15: the rule own has no option "limt"`:          {".handofflint.yaml": "rules: {own: {limt: 1}}", scriptPath: check + "options = {'limit': 2}"},
		"yaml:1:15: the option limit takes a whole number":      {".handofflint.yaml": "rules: {own: {limit: x}}", scriptPath: check + "options = {'limit': 2}"},
		"the code own is already in use":                        {".handofflint.yaml": "custom: [{code: own, section: x}]", scriptPath: check},
		`"My-Rule" cannot be a rule's code`:                     {".handofflint/rules/My-Rule.star": check},
		"_a.star:1:6: loading \"_a.star\" makes a cycle":        {scriptPath: "load('_a.star', 'a')", ".handofflint/rules/_a.star": "load('_a.star', 'b')"},
		"own.star:1:12: got":                                    file("def check(:"),
		"own.star:2:5: undefined: open":                         scripting("open('x')"),
		"own.star:1:1: a rule script must have def check":       file("summary = 'x'"),
		"own.star:1:5: a rule script must have def check":       file("def check(doc): pass"),
		"own.star:2:1: severity takes note, warning or error":   file(check + "severity = 'fatal'"),
		"own.star:2:1: severty means nothing":                   file(check + "severty = 'note'"),
		"own.star:2:1: dialects takes handoff-v1":               file(check + "dialects = ['md']"),
		"own.star:2:1: options gives \"a\" a default":           file(check + "options = {'a': [1]}"),
		`own.star:1:6: cannot load "../_a.star": load reaches`:  file("load('../_a.star', 'a')"),
		`own.star:1:6: cannot load "_a.star"`:                   file("load('_a.star', 'a')"),
	} {
		if _, err := checkProject(t, engine.Options{}, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestScriptsSeeTheDocument(t *testing.T) {
	asOf := time.Date(2026, 3, 10, 10, 30, 0, 0, time.UTC)
	for expression, want := range map[string]string{
		"doc.path, doc.dialect, doc.syntax, doc.data == doc.tree":                  `"handoff.json", "handoff-v1", "json", True`,
		"h.branch, h.route, h.running, h.status, h.owner.text, h.owner.node.line":  `None, None, [], "blocked", "Billing", 2`,
		"h.blockers[0].owner.text, h.criteria[0].met, h.inputs[0].url":             `"@ops", False, None`,
		"ctx.as_of - h.updated.latest, ctx.age.hours, ctx.repository, ctx.options": `7200, 2.0, None, {}`,
		"[n.location for n in doc.tree.walk('bool')], doc.tree.get('x')":           `["completion_criteria[0].met"], None`,
		"h.owner.node.parent == doc.tree, h.owner.node.raw":                        `True, "\"Billing\""`,
		"re.match('exports', h.objective), re.fullmatch('a|ab', 'ab').text":        `None, "ab"`,
		"re.findall('(a)(b)?', 'ab a'), re.findall('a(.)', 'ab')":                  `[("a", "b"), ("a", "")], ["b"]`,
		"[re.search('(?P<x>a)(b)?', 'a').group(g) for g in (0, 'x', 2)], 1":        `["a", "a", None], 1`,
		"re.sub('(a)', '${1}!', 'ab'), re.split(', *', 'a, b'), re.escape('a.')":   `"a!b", ["a", "b"], "a\\."`,
	} {
		found, err := checkProject(t, engine.Options{AsOf: &asOf}, scripting("h = doc.handoff\nctx.report(None, str(("+expression+")))"))
		if diff := cmp.Diff([]string{"json:1:1 own (" + want + ")"}, slices.DeleteFunc(found, func(f string) bool { return !strings.HasPrefix(f, "json") })); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", expression, err, diff)
		}
	}
}

func TestOneScriptReportsInEveryDialect(t *testing.T) {
	found, err := checkProject(t, engine.Options{}, scripting(`ctx.report(doc.handoff.objective, "value")
ctx.report(re.search("TODO", doc.handoff.objective), "part")
ctx.report(re.search("Replay", doc), "text")`))
	want := []string{"md:3:1 own value", "md:3:30 own part", "md:9:7 own text", "json:2:16 own value", "json:2:35 own part", "json:2:99 own text"}
	if diff := cmp.Diff(want, found); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestScriptsSeeTheRepository(t *testing.T) {
	files := scripting(`r = ctx.repository
ctx.report(None, str([r.branch, r.state("plan.md"), r.recent(5)[0].subject, r.last_change("handoff.json").id == r.resolve(r.head[:8]),
  r.last_change("x"), "HANDOFF.md" in r.uncommitted, [(c.text, c.outcome) for c in ctx.verification.claims]]))`)
	files[scriptPath] += "needs = 'verify'\ndialects = ['handoff-v1']"
	for verify, want := range map[bool][]string{false: nil, true: {`json:1:1 own ["main", "missing", "first", True, None, True, [("plan.md", "failed")]]`}} {
		found, err := checkProject(t, engine.Options{Verify: verify}, files, "init -q -b main", "add handoff.json", "commit -qm first")
		if diff := cmp.Diff(want, found); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestAFailingScriptCostsOneFindingPerFile(t *testing.T) {
	const first = "ctx.report(None, 'dropped')\n"
	for want, files := range map[string]map[string]string{
		"own.star:3:23: NoneType has no .text":      scripting(first + "doc.handoff.commit.text"),
		"own.star:3:9: fail: no":                    scripting(first + "fail('no')"),
		"own.star:3:15: report: a string has no":    scripting(first + "ctx.report('x', 'y')"),
		"own.star:3:15: report: a fix replaces":     scripting(first + "ctx.report(None, 'y', fix = 'z')"),
		"own.star:3:15: report: fix takes the":      scripting(first + "ctx.report(doc, 'y', fix = 1)"),
		"own.star:3:14: not a valid pattern":        scripting(first + "re.search('(', 'y')"),
		"own.star:1:1: what check returns":          scripting(first + "return ['x']"),
		"own.star:3:10: the script passed its":      scripting(first + "check(doc, ctx)"),
		"own.star:2:33: append: cannot append to f": {scriptPath: "seen = []\ndef check(doc, ctx): seen.append(1)"},
		"_a.star:1:7: floored division by zero":     {scriptPath: "load('_a.star', 'a')", ".handofflint/rules/_a.star": "a = 1 // 0"},
	} {
		files[".handofflint/rules/other.star"] = "def check(doc, ctx): ctx.report(doc, 'kept')"
		found, err := checkProject(t, engine.Options{}, files)
		all := strings.Join(found, "\n")
		if err != nil || len(found) != 4 || strings.Count(all, "other kept") != 2 || strings.Count(all, "rule_error") != 2 || strings.Count(all, want) != 2 {
			t.Errorf("want %s; got %v\n%s", want, err, all)
		}
	}
}

func TestAnEndlessScriptIsGivenUp(t *testing.T) {
	files := scripting("x = 0\nwhile True:\n  x += 1\n  x -= 1")
	for i := range 498 {
		files[fmt.Sprintf("handoffs/%d.md", i)] = "text"
	}
	found, err := checkProject(t, engine.Options{}, files)
	if count := strings.Count(strings.Join(found, "\n"), "rule_error the rule own failed: "+scriptPath+":3:5: the script passed its limit"); err != nil || len(found) != 500 || count != 500 {
		t.Errorf("%d findings, %d of them the limit; %v", len(found), count, err)
	}
}
