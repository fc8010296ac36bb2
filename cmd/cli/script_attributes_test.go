package cli

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDocsNameEveryScriptAttribute(t *testing.T) {
	manual := readPage(t, "../../docs/writing-rules.md")
	enterProject(t, "../../testdata/script_attributes.txtar")

	// The project's script reports each attribute that it can reach.
	_, stdout, stderr := runApp("", "--config", "probe/config.yaml", "--only", "probe", "--verify", "--json", "--as-of", "2026-03-10T09:00:00Z")
	var result struct{ Issues []engine.Issue }
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || len(result.Issues) < 100 {
		t.Fatalf("the script reported %d attributes: %v %s", len(result.Issues), err, stderr)
	}
	for _, issue := range result.Issues {
		_, attribute, _ := strings.Cut(issue.Message, ".")
		isNamed := regexp.MustCompile("[`.]" + regexp.QuoteMeta(attribute) + "[`(]").MatchString(manual)
		if issue.Code == engine.RuleError || issue.Code == "probe" && !isNamed {
			t.Errorf("docs/writing-rules.md does not name this: %s", issue.Message)
		}
	}
}

// enterProject makes the working folder a repository with the files of an archive.
func enterProject(t *testing.T, archive string) {
	project, err := txtar.ParseFile(archive)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range project.Files {
		ruletest.Write(t, folder, engine.File{Name: file.Name, Text: string(file.Data)})
	}
	ruletest.Git(t, folder, "init -q -b main", "add .", "commit -qm start")
	t.Chdir(folder)
}
