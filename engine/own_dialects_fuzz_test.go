package engine_test

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

// wantSoundOrRefused wants a project either to check its handoffs soundly, or to be refused with the name of the file at fault.
func wantSoundOrRefused(t *testing.T, folder string, settings []engine.File, handoffs ...engine.File) {
	ruletest.Write(t, folder, settings...)
	workspace, err := engine.NewWorkspace(folder)
	if err != nil {
		t.Fatal(err)
	}
	linter, err := engine.NewLinter(rules.All(), engine.Options{Workspace: workspace, FindConfig: true, Preset: engine.PresetStrict})
	if err == nil {
		_, err = linter.CheckBytes("empty.md", nil)
	}
	if err == nil {
		for _, file := range handoffs {
			wantSound(t, linter, file.Name, file.Text)
		}
		return
	}
	for _, file := range settings {
		if strings.Contains(err.Error(), file.Name) {
			return
		}
	}
	t.Errorf("no file is named in %q", err)
}

func FuzzLanguage(f *testing.F) {
	f.Add("[language.common]\noch | att\n[label.next_step]\nnästa steg | ^vad nu*\n[label.status]\n=läge\n[state.done]\nklar\n[none.opening]\ninga\n",
		"Läge: klar\n\n## Nästa steg\n\nInga, och det är bra.\n")
	f.Add("# Verbs\n[step.verb]\nkör\n[step.sequel]\nsedan\n[step.verb_last]\nする\n[log.entry]\npass\n[key.text]\ntext\n[blocker.owner]\nägare\n",
		"## Pass 1\nNext: kör, sedan kör\n## Pass 2\nNext: 確認する\nBlockers: nyckel (ägare: drift)\n")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, language, text string) {
		settings := []engine.File{{Name: ".handofflint.yaml", Text: "version: 1\nlanguages: [sv.txt]\n"}, {Name: "sv.txt", Text: language}}
		wantSoundOrRefused(t, folder, settings, engine.File{Name: "a.md", Text: text})
	})
}

func FuzzOwnDialect(f *testing.F) {
	f.Add(`fields: {objective: job.goal, status: stage, next_steps: "queue[*].task", blockers: ["holds[0]"]}, statuses: {parked: blocked}`,
		`{"required": ["job"], "properties": {"queue": {"items": {"$ref": "#/$defs/a"}}, "stage": {"enum": ["parked"]}},
		"$defs": {"a": {"oneOf": [{"type": "string"}, {"properties": {"task": {"pattern": "^A"}}, "additionalProperties": false}]}}}`,
		"# Shift {{date}}\n",
		`{"job": {"goal": "Load"}, "stage": "parked: no driver", "queue": [{"task": "Ring", "done": true}, 1], "holds": ["Ice"]}`)
	f.Add("fields: {objective: Situation, next_steps: Over to you, updated: at}",
		`{"allOf": [{"required": ["at"]}, {"if": {"required": ["b"]}, "then": {"not": {}}}]}`,
		"# Shift {{date}}\n## Situation\n## Over to you\n",
		"---\nat: 2026-03-01\n---\n# Shift 3\n## 2. Over to you (night)\n- Ring\n\nSituation: calm\n")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, keys, schema, template, text string) {
		if strings.Contains(keys, "extends") || strings.Contains(keys, "scripts") {
			t.Skip("these would read files outside the test's folder")
		}
		config := "version: 1\ndialects: [{name: depot, files: ['a.*'], schema: schema.json, template: template.md, " + keys + "}]\n"
		settings := []engine.File{{Name: ".handofflint.yaml", Text: config}, {Name: "schema.json", Text: schema}, {Name: "template.md", Text: template}}
		wantSoundOrRefused(t, folder, settings, engine.File{Name: "a.md", Text: text}, engine.File{Name: "a.json", Text: text})
	})
}
