package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

// ownProject writes a configuration and further files, given as names and texts in turn.
func ownProject(t *testing.T, settings string, files ...string) *engine.Linter {
	t.Helper()
	root := t.TempDir()
	for pair := range slices.Chunk(append(files, ".handofflint.yaml", settings), 2) {
		ruletest.Write(t, root, engine.File{Name: pair[0], Text: pair[1]})
	}
	workspace, err := engine.NewWorkspace(root)
	if err != nil {
		t.Fatal(err)
	}
	linter, err := engine.NewLinter(rules.All(), engine.Options{Workspace: workspace, FindConfig: true})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

// wantOwnFindings searches the project. Each wanted text is the start of a finding's "code: message".
func wantOwnFindings(t *testing.T, linter *engine.Linter, want ...string) {
	t.Helper()
	report, err := linter.Check()
	if err != nil || len(report.Files) == 0 {
		t.Fatalf("nothing was checked: %v", err)
	}
	var got []string
	for finding := range report.Findings() {
		got = append(got, finding.Code+": "+finding.Message)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const depot = `dialects:
  - name: depot
    files: ["*.depot*"]
    fields: {objective: [job.aim, Aim], status: stage, next_steps: ["queue[*].chore", Your turn], blockers: ["snags[*].cause", Snags]}
    statuses: {rolling: in_progress, parked: blocked, signed off: complete, todo: ready}
`

func TestDeclaredFieldsInEachSyntax(t *testing.T) {
	for name, text := range map[string]string{
		"a.depot.json": `{"job": {"aim": "Refit the trams"}, "stage": "Parked", "next": "Paint the shed",
			"queue": [{"chore": "Order pads", "done": true}, {"chore": "Swap the pads"}], "snags": [{"cause": "The lift is broken", "owner": "Works"}]}`,
		"a.depot": "job: {aim: Refit the trams}\nstage: parked\nqueue: [{chore: Swap the pads}]\nsnags: [{cause: The lift is broken, owner: Works}]\n",
		"a.depot.md": "---\nstage: parked\n---\n# Depot\n\nAim: Refit the trams\n\n## Next steps\n\n- Paint the shed\n\n" +
			"## 2. Your turn (night)\n\n- [x] Order pads\n- [ ] Swap the pads\n\n### Snags\n\n- The lift is broken\n  - Owner: Works\n",
	} {
		linter := ownProject(t, depot, name, text)
		wantOwnFindings(t, linter)
		document, err := linter.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		h := document.Handoff
		got := []string{string(h.Dialect), h.Objective.Text, string(h.Status)}
		for _, step := range h.NextSteps {
			got = append(got, step.Text)
		}
		for _, blocker := range h.Blockers {
			got = append(got, blocker.Text, blocker.Owner.Text)
		}
		if diff := cmp.Diff([]string{"depot", "Refit the trams", "blocked", "Swap the pads", "The lift is broken", "Works"}, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestRulesReadADeclaredDialect(t *testing.T) {
	const custom = "custom: [{code: depot_aim, field: objective, forbid: bus, dialects: depot, message: no buses}]\n"
	for rest, want := range map[string]string{
		"stage: rolling, queue: []":                                 "missing_next_step: this names",
		"stage: rolling, queue: [{chore: Continue}]":                "vague_next_step",
		"stage: Signed-Off, snags: [{cause: The lift is broken}]":   "status_conflict",
		"stage: parked, queue: [{chore: Swap the pads}], snags: []": "status_conflict",
		"Aim: Refit the bus, stage: signed off":                     "depot_aim",
	} {
		wantOwnFindings(t, ownProject(t, depot+custom, "a.depot.yaml", "{line: The harbour loop, "+rest+"}"), want)
	}
}

func TestSchemaFaults(t *testing.T) {
	const settings = "dialects: {name: depot, files: '*.json', schema: forms/s.json, statuses: {x: complete}}\n" +
		"rules: {missing_next_step: 'off', ambiguous_next_step: 'off', empty_handoff: 'off'}"
	for _, c := range []struct {
		schema, data string
		want         []string
	}{
		{`{"required": ["a", "b"], "properties": {"n": {"minimum": 2, "multipleOf": 2}}}`, `{"b": 1, "n": 1}`,
			[]string{"a is missing", "n must be at least 2", "n must be a multiple of 2"}},
		{`{"properties": {"crew": {}}, "additionalProperties": false}`, `{"crow": 1}`, []string{`crow is not a key of the schema; did you mean "crew"`}},
		{`{"$id": "https://depot.example/s", "properties": {"a b/c": {"items": {"$ref": "part.yaml#/$defs/id"}}}}`, `{"a b/c": ["T1", "x", 3]}`,
			[]string{"a b/c[1] must match the pattern ^T", "a b/c[2] must be a string, not 3"}},
		{`{"additionalProperties": {"anyOf": [{"type": "null"}, {"type": "object", "required": ["id"]}]}}`, `{"a": 1, "b": {}}`,
			[]string{"a must be null or an object, not 1", "b.id is missing"}},
		{`{"oneOf": [{"properties": {"k": {"const": 1}}, "required": ["x"]}, {"properties": {"k": {"const": 2}}, "required": ["y"]}]}`, `{"k": 2}`,
			[]string{"y is missing"}},
		{`{"if": {"required": ["a"]}, "then": {"properties": {"a": {"enum": ["on", "off"]}}}, "dependentRequired": {"a": ["b"]}}`, `{"a": 1}`,
			[]string{"b is missing, and a needs it", `a must be "on" or "off", not 1`}},
		{`{"$schema": "http://json-schema.org/draft-07/schema", "properties": {"a": {"items": [{"type": "string"}], "additionalItems": false}}}`,
			`{"a": [1, 2]}`, []string{"a[0] must be a string", "a[1] is not allowed"}},
		{`{"$anchor": "top", "properties": {"a": {"$ref": "#top"}, "n": {"type": "integer"}}}`, `{"a": {"a": {"n": 1.5}}}`, []string{"a.a.n must be a whole"}},
		{`{"properties": {"n": {"multipleOf": 0.05}, "m": {"multipleOf": 0.05}}}`, `{"n": 4.35, "m": 4.36}`, []string{"m must be a multiple of 0.05"}},
		{`{"additionalProperties": {"propertyNames": {"maxLength": 2}}}`, `{"a": {"b": 1}, "c": {"long": 1}, "d": {}, "e": {}, "f": {"g": 1}}`,
			[]string{"c.long has a name that the schema does not allow; compare it with forms/s.json:1"}},
		{`{"additionalProperties": {"type": "string", "enum": ["on", null]}}`, `{"a": [], "b": null}`,
			[]string{`a must be "on" or null, not this array`, "b must be a string, not null"}},
		{`{"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}`, `{"a": 1, "b": 2}`, []string{"the document fits more than one"}},
		{`{"$schema": "http://json-schema.org/draft-07/schema", "properties": {"format": {"format": "email", "minLength": 3}}}`, `{"format": "x"}`,
			[]string{"format must have at least 3"}},
		{`{"required": ["a", "a"], "description": null, "allOf": [], "dependencies": {"b": ["c"]}}`, `{"b": 1}`, []string{"a is missing"}},
		{`{"allOf": [{"properties": {"a": {"type": "string"}}}], "unevaluatedProperties": false}`, `{"a": 1}`, []string{"a must be a string"}},
		{`{"$dynamicAnchor": "top", "properties": {"a": {"$dynamicRef": "#top"}, "n": false}}`, `{"a": {"n": 1}}`, []string{"a does not fit"}},
		{`{"unevaluatedProperties": false}`, `{"a": 1}`, []string{"the document holds something"}},
		{`{"properties": {"n": {"type": "integer"}, "p": {"$ref": "part.yaml"}}}`, `{"n": 1.0, "p": {"back": {"n": 2}}}`, nil},
	} {
		for i := range c.want {
			c.want[i] = "invalid_schema: " + c.want[i]
		}
		const part = "{$defs: {id: {type: string, pattern: ^T}}, properties: {back: {$ref: s.json}}}"
		wantOwnFindings(t, ownProject(t, settings, "forms/s.json", c.schema, "forms/part.yaml", part, "a.json", c.data), c.want...)
	}
}

func TestASchemaSeesTheNumbersOfYAML12(t *testing.T) {
	const settings = "dialects: {name: depot, files: 'a.*', schema: s.yaml}\nrules: {missing_next_step: 'off', empty_handoff: 'off'}"
	const schema = "properties: {texts: {items: {type: string}}, numbers: {items: {type: number, maximum: 10_000}}}"
	wantOwnFindings(t, ownProject(t, settings, "s.yaml", schema, "a.yaml", "texts: [12_30, 0b11, 1_0.5]\nnumbers: [0x1F, 0o17, +1e3, .5, 1_000]\n"),
		`invalid_schema: numbers[4] must be a number, not the string "1_000"`)
	wantOwnFindings(t, ownProject(t, settings, "s.yaml", schema, "a.md", "+++\nnumbers = [1_000]\n+++\n# Depot\n"))
}

func TestAnEditToAReferredSchemaIsSeen(t *testing.T) {
	linter := ownProject(t, "dialects: {name: depot, files: a.json, schema: s.json}",
		"s.json", `{"$ref": "part.json"}`, "part.json", "{}", "a.json", `{"next": "Load the van at the north gate"}`)
	wantOwnFindings(t, linter)
	linter.Workspace().SetText("part.json", []byte(`{"required": ["bay"]}`))
	wantOwnFindings(t, linter, "invalid_schema: bay is missing")
}

func TestTemplateHeadings(t *testing.T) {
	const template = "# Watch {{date}}\n\n## Weather\n\n## Cargo\n\n## Crew\n\n## Next steps\n"
	for headings, want := range map[string][]string{
		"weather,Extra,Cargo (dry),Crew": nil,
		"Weather,Crew":                   {`missing_section: the section "Cargo" is missing; add "## Cargo" after "Weather"`},
		"Cargo,Crew,Weather":             {`missing_section: the section "Weather" is out of`},
	} {
		text := "# Watch of Monday\n\n"
		for heading := range strings.SplitSeq(headings, ",") {
			text += fmt.Sprintf("## %s\n\nAll is as it was at noon.\n\n", heading)
		}
		text += "## Next steps\n\n- Sound the ballast tanks.\n"
		wantOwnFindings(t, ownProject(t, "dialects: {name: watch, files: 'w/*.md', template: w/form.md}", "w/form.md", template, "w/a.md", text), want...)
	}
}

func TestMistakesInDeclarations(t *testing.T) {
	for entry, want := range map[string]string{
		"name: packet":                     ":1:30: packet is the name of a built-in",
		"name: a, fields: {objectiv: b}":   `did you mean "objective"`,
		"name: a, fields: {owner: 'b[*'}":  "is not a location",
		"name: a, statuses: {b: finished}": `unknown value "finished"`,
		"name: a, template: far.json":      "it has no heading",
		"name: a, schema: gone.json":       `cannot use the schema "gone.json"`,
		"name: a, schema: far.json":        "nothing is fetched",
		"name: a, schema: out.json":        "outside the project",
		"name: a, schema: loop.json":       "leads back to itself",
		"name: a, schema: type.json":       "type.json:1:10: there is no type",
		"name: a, schema: size.json":       `size.json:1:23: minItems cannot be the string "2"`,
		"name: a}, {name: a, files: b":     "already declared",
	} {
		_, err := ownProject(t, "dialects: [{files: zz, "+entry+"}]",
			"far.json", `{"$ref": "https://depot.example/s"}`, "out.json", `{"$ref": "../s.json"}`,
			"loop.json", `{"allOf": [{"$ref": "#"}]}`, "type.json", `{"type": "text"}`,
			"size.json", `{"items":{"minItems": "2"}}`).Check()
		if err == nil || !strings.HasPrefix(err.Error(), ".handofflint.yaml:1:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}

func TestLanguagesStayInTheirProject(t *testing.T) {
	const text = "# Växelbyte\n\nLäge: färdig\n\n## Hinder\n\n- Lyften är trasig, så växeln står kvar på gården.\n"
	const swedish = "[language.letters]\nå | ä | ö\n[label.status]\nläge\n[label.blockers]\nhinder\n[state.done]\nfärdig\n"
	taught := ownProject(t, "languages: sv.txt", "sv.txt", swedish, "HANDOFF.md", text)
	wantOwnFindings(t, taught, "status_conflict")
	wantOwnFindings(t, ownProject(t, "version: 1", "HANDOFF.md", text), "unknown_language")

	taught.Workspace().SetText("sv.txt", []byte(swedish+"[none.opening]\nlyften\n"))
	wantOwnFindings(t, taught)
	taught.Workspace().SetText("sv.txt", []byte("\n[label.statsu]\nläge\n"))
	if _, err := taught.Check(); err == nil || !strings.Contains(err.Error(), `line 2: there is no list named "label.statsu"`) {
		t.Errorf("got %v", err)
	}
}

func TestADeclaredDialectEscapesNoLock(t *testing.T) {
	const settings = "extends: policy.yaml\ndialects: {name: lax, files: '*.md', fields: {next_steps: Notes}}"
	linter := ownProject(t, settings, "policy.yaml", "locked: missing_next_step", "HANDOFF.md", "# Trams\n\n## Notes\n\nBrake pads for the trams.\n")
	wantOwnFindings(t, linter, "missing_next_step")
}

func TestFaultsAgainstASchemaAreBounded(t *testing.T) {
	linter := ownProject(t, "dialects: [{name: depot, files: ['*.depot.json'], schema: depot.schema.json}]\n",
		"depot.schema.json", `{"properties": {"crates": {"items": {"type": "string"}}}}`,
		"a.depot.json", `{"next": "Load the van", "crates": [`+strings.Repeat("0,", 12_000)+"0]}")
	report, err := linter.Check()
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Files[0].Counts.Errors; got != 10_000 {
		t.Errorf("got %d errors, want 10000", got)
	}
}
