package config_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom/declared"
	"github.com/handofflint/handofflint/engine/internal/custom/format"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

const schemaPath = "../../../docs/handofflint.schema.json"

func TestSchemaHasTheSameNames(t *testing.T) {
	type shape struct {
		Properties, Definitions map[string]shape
		Enum, Examples          []json.RawMessage
	}
	var schema shape
	data, err := os.ReadFile(schemaPath)
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	same := func(want []string, s shape) {
		got := slices.Collect(maps.Keys(s.Properties))
		for _, choice := range slices.Concat(s.Enum, s.Examples) {
			got = append(got, strings.Trim(string(choice), `"`))
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("-code +schema:\n%s", diff)
		}
	}
	same(config.Keys(), schema)
	same(freeform.Concepts(), schema.Properties["vocabulary"])
	same(declared.Keys(), schema.Definitions["declared"])
	same(format.Keys(), schema.Definitions["ownDialect"])
	same(freeform.Fields(), schema.Definitions["ownDialect"].Properties["fields"])
	var dialects []string
	for _, name := range handoff.Dialects() {
		dialects = append(dialects, string(name))
	}
	same(dialects, schema.Definitions["dialect"])
	same(handoff.Statuses(), schema.Definitions["status"])
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	example, err := os.ReadFile("../../../examples/custom-rules/.handofflint.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		strings.ReplaceAll(string(example), "acme_small_steps: {severity: warning, max_steps: 5}", ""):                  true,
		"{version: 1, preset: strict, max_age_hours: 1.5, verify: true, records: notes, scripts: [.handofflint/rules]}": true,
		"{include: a.md, exclude: [b/**], locked: [stale], vocabulary: {next_step: [Wat nu]}, extends: []}":             true,
		"rules: {stale: 'off', oversized_handoff: {severity: note, max_bytes: 10}}":                                     true,
		"overrides: [{files: a, locations: ['b[*]'], rules: {stale: note}, dialect: task}]":                             true,
		"roles: {qa: {like: auditor, implementer: false, routes_to: user, from: [tpm], closes: story}}":                 true,
		"{roles: {qa: {like: tpm, statuses: verified_pass, receives: [ready_for_review]}}, providers: {Bot: qa}}":       true,
		"{requires: 0.1.0, fail_on: never, baseline: old.json, locked: [stale, {code: placeholder, baseline: true}]}":   true,
		"requires: newest": false, "fail_on: off": false, "locked: [{baseline: true}]": false,
		"extends: [{git: a, rev: main}]": false, "extends: [{git: a}]": false,
		"version: 2": false, "rule: {}": false, "preset: lax": false, "max_age_hours: -1": false, "verify: 3": false,
		"rules: {stale: fatal}": false, "rules: {stale: null}": false, "rules: [stale]": false, "vocabulary: {next: [a]}": false,
		"overrides: [{rules: {}}]": false, "overrides: [{files: a, dialect: B}]": false, "roles: {QA: {}}": false, "roles: {qa: {to: a}}": false,
		"custom: [{code: a, field: owner}]": false, "custom: [{code: A, section: b}]": false, "custom: [{code: a, match: b}]": false,
		"custom: [{code: a, field: owner, section: b}]": false,
	} {
		folder := t.TempDir()
		ruletest.Write(t, folder, engine.File{Name: config.FileName, Text: text})
		_, readErr := engine.NewLinter(rules.All(), engine.Options{ConfigFile: filepath.Join(folder, config.FileName)})
		var data any
		if err := yaml.Unmarshal([]byte(text), &data); err != nil {
			t.Fatal(err)
		}
		if schemaErr := schema.Validate(data); (readErr == nil) != valid || (schemaErr == nil) != valid {
			t.Errorf("%s: want valid %t\nreader: %v\nschema: %v", text, valid, readErr, schemaErr)
		}
	}
}
