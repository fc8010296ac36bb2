package engine_test

import (
	"maps"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestEachFileKnowsItsRepository(t *testing.T) {
	want := map[string]string{
		"HANDOFF.md":               "",
		"shop/api/docs/HANDOFF.md": "shop/api",
		"shop/api/lib/HANDOFF.md":  "shop/api/lib",
	}
	root := t.TempDir()
	ruletest.Write(t, root, engine.File{Name: "shop/api/.git"}, engine.File{Name: "shop/api/lib/.git"})
	for name := range want {
		ruletest.Write(t, root, engine.File{Name: name, Text: "Next: ship it\n"})
	}
	workspace, err := engine.NewWorkspace(root)
	if err != nil {
		t.Fatal(err)
	}
	linter, err := engine.NewLinter(nil, engine.Options{Workspace: workspace})
	if err != nil {
		t.Fatal(err)
	}
	result, err := linter.Check()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, file := range result.Files {
		got[file.File] = file.Repository
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
