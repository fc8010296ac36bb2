package cli

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/rules"
)

var release = flag.Bool("release", false, "add today's names to those that are promised")

// names is a set of lines such as "flag check --json switch" and "json list .handoffs[].file string".
type names map[string]bool

func (n names) add(parts ...string) { n[strings.Join(parts, " ")] = true }

// TestReleasedNamesStay fails when a name that a user's program may rely on is gone, or has changed its type.
func TestReleasedNamesStay(t *testing.T) {
	folder, err := filepath.Abs("../../testdata/released")
	if err != nil {
		t.Fatal(err)
	}
	list := filepath.Join(folder, "names.txt")
	promised := strings.FieldsFunc(readPage(t, list), func(r rune) bool { return r == '\n' })

	today := names{}
	today.addCommands(t)
	today.addRules()
	enterProject(t, filepath.Join(folder, "project.txtar"))
	today.addJSONKeys(t)
	today.addScriptAttributes(t)

	for _, name := range promised {
		if !today[name] {
			t.Errorf("this was released, and must stay: %s", name)
		}
	}
	if *release && !t.Failed() {
		text := strings.Join(slices.Sorted(maps.Keys(today)), "\n") + "\n"
		if err := os.WriteFile(list, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheManualNamesEveryScriptAttribute(t *testing.T) {
	manual := readPage(t, "../../docs/writing-rules.md")
	today := names{}
	enterProject(t, "../../testdata/released/project.txtar")
	today.addScriptAttributes(t)
	for name := range today {
		_, attribute, _ := strings.Cut(strings.Fields(name)[1], ".")
		if !regexp.MustCompile("[`.]" + attribute + "[`(]").MatchString(manual) {
			t.Errorf("docs/writing-rules.md does not name this: %s", name)
		}
	}
}

func (n names) addCommands(t *testing.T) {
	a := newApp(context.Background(), Options{Stdout: io.Discard, Stderr: io.Discard})
	for _, command := range commands() {
		parser, err := a.parser(command, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		n.addGrammar(command.name, parser.Model.Node)
	}
	for _, format := range report.Formats() {
		n.add("format", format)
	}
	for _, dialect := range handoff.Dialects() {
		n.add("dialect", string(dialect))
	}
}

func (n names) addGrammar(command string, node *kong.Node) {
	n.add("command", command)
	for _, flag := range node.Flags {
		kind := "value"
		if flag.IsBool() {
			kind = "switch"
		}
		n.add("flag", command, "--"+flag.Name, kind)
		if flag.Short != 0 {
			n.add("flag", command, "-"+string(flag.Short), kind)
		}
		if flag.Enum != "" {
			for choice := range flag.EnumMap() {
				n.add("flag", command, "--"+flag.Name+"="+choice)
			}
		}
	}
	for _, child := range node.Children {
		n.addGrammar(command+" "+child.Name, child)
	}
}

func (n names) addRules() {
	for _, rule := range rules.All() {
		n.add("code", rule.Code)
		for _, option := range rule.Options {
			name, _, _ := option.Describe()
			n.add("option", rule.Code+"."+name)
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
	// Only a file with more findings than are listed has the key "omitted".
	flood := `{"schema_version": 1, "inputs": [` + strings.Repeat("1, ", 1000) + "1]}"
	ruletest.Write(t, folder, engine.File{Name: "flood.json", Text: flood})
	ruletest.Git(t, folder, "init -q -b main", "add .", "commit -qm start")
	t.Chdir(folder)
}

func (n names) addJSONKeys(t *testing.T) {
	const asOf = " --as-of 2026-03-10T09:00:00Z"
	for _, call := range []struct{ name, args, stdin string }{
		{name: "check", args: "check . flood.json --verify --json"},
		{name: "sarif", args: "check --format sarif"},
		{name: "gitlab", args: "check --format gitlab"},
		{name: "show", args: "show HANDOFF.md --json"},
		{name: "show", args: "show handoffs/packet.json --json"},
		{name: "show", args: "show handoffs/broken.yaml --json"},
		{name: "rules", args: "rules --json"},
		{name: "list", args: "list --json"},
		{name: "resume", args: "resume HANDOFF.md handoffs/packet.json handoffs/handoff-2026-03-02-till.md --json" + asOf},
		{name: "tasks-list", args: "tasks list --dir tasks --json"},
		{name: "tasks-sync", args: "tasks sync --dir tasks --prs prs.json --dry-run --json"},
		{name: "hook", args: "hook claude", stdin: `{"hook_event_name": "SessionStart"}`},
		{name: "hook", args: "hook claude", stdin: `{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "handoffs/broken.yaml"}}`},
		{name: "hook", args: "hook claude", stdin: `not an event`},
	} {
		_, stdout, stderr := runApp(call.stdin, strings.Fields(call.args)...)
		if !json.Valid([]byte(stdout)) {
			t.Fatalf("%s printed no JSON: %s%s", call.args, stdout, stderr)
		}
		n.addKeys("json "+call.name+" ", json.RawMessage(stdout))
	}
}

// addKeys adds the path and the type of each value in a JSON text. A null says nothing of the type.
func (n names) addKeys(path string, value json.RawMessage) {
	var members map[string]json.RawMessage
	var elements []json.RawMessage
	switch {
	case value[0] == 'n':
		return
	case value[0] == '"':
		n.add(path, "string")
	case value[0] == 't', value[0] == 'f':
		n.add(path, "boolean")
	case json.Unmarshal(value, &members) == nil:
		for key, member := range members {
			n.add(path + "." + key)
			n.addKeys(path+"."+key, member)
		}
	case json.Unmarshal(value, &elements) == nil:
		for _, element := range elements {
			n.addKeys(path+"[]", element)
		}
	default:
		n.add(path, "number")
	}
}

// addScriptAttributes runs the project's script, which reports each attribute that it can reach.
func (n names) addScriptAttributes(t *testing.T) {
	_, stdout, stderr := runApp("", "--config", "probe/config.yaml", "--only", "probe", "--verify", "--json", "--as-of", "2026-03-10T09:00:00Z")
	var result struct{ Issues []report.Issue }
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	for _, issue := range result.Issues {
		if issue.Code == engine.RuleError {
			t.Error(issue.Message)
		}
		if issue.Code == "probe" {
			n.add("script", issue.Message)
		}
	}
}
