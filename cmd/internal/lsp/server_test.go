package lsp

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine"
)

const unquoted = "---\nnext: 🚀 merge é #7\n---\n" + sound

func TestPositionsCountUTF16(t *testing.T) {
	const objective = `{"schema_version": "🚀", "schema_version": "x"}`
	e := started(t)
	for name, content := range map[string]string{
		"HANDOFF.md":                   unquoted,
		"a%20(b)/HANDOFF.md":           strings.ReplaceAll(unquoted, "\n", "\r\n"),
		"%c3%a9%23%25+/handoff.md":     bom + unquoted,
		"日本語/not/there/yet/HANDOFF.md": strings.ReplaceAll(unquoted, "\n", "\r"),
	} {
		e.open(name, content)
		if got := e.await(name, "ambiguous_scalar").Range.End; got != (protocol.Position{Line: 1, Character: 19}) {
			t.Errorf("%s: ends at %v", name, got)
		}
	}
	e.open("handoff.json", objective)
	without := e.await("handoff.json", engine.InputError).Range
	with := withCode(e.retype("handoff.json", bom+objective), engine.InputError)[0].Range
	if with.Start.Character != without.Start.Character+1 || marked(objective, without) != marked(bom+objective, with) {
		t.Errorf("with a BOM %v, without %v", with, without)
	}
}

func TestRangedChangesApplyInOrder(t *testing.T) {
	e := started(t)
	e.open("HANDOFF.md", strings.ReplaceAll(unquoted, "\n", "\r\n"))
	e.await("HANDOFF.md", "ambiguous_scalar")
	insert := func(character uint32) object {
		at := protocol.Position{Line: 1, Character: character}
		return object{"range": protocol.Range{Start: at, End: at}, "text": `"`}
	}
	e.change("HANDOFF.md", insert(6), insert(999))
	if found := e.until("HANDOFF.md", func(p published) bool { return p.Version == e.version }); len(found) > 0 {
		t.Error(found)
	}
}

func TestOnlyHandoffsGetDiagnostics(t *testing.T) {
	e := started(t)
	e.open("plan.md", unquoted)
	e.open("node_modules/x/HANDOFF.md", unquoted)
	if got := e.act("plan.md", unquoted, protocol.Range{End: protocol.Position{Line: 9}}, ""); got != "" {
		t.Errorf("plan.md has an action: %q", got)
	}
	e.open(".handofflint.yaml", "include: [plan.md]\n")
	e.await("plan.md", "ambiguous_scalar")
	e.notify("textDocument/didClose", e.about(".handofflint.yaml"))
	e.awaitNo("plan.md", "ambiguous_scalar")
	if got := e.published[e.uri("node_modules/x/HANDOFF.md")]; len(got) > 0 {
		t.Error(got)
	}
}

func TestVerifiedFindingsFollowTheTyping(t *testing.T) {
	e := started(t)
	content := sound + "2. Edit `src/gone.go` and `src/here.go`.\n"
	e.write("src/here.go", "package src\n")
	e.commit()
	e.open("HANDOFF.md", content)
	e.await("HANDOFF.md", "missing_path")
	for _, step := range []struct {
		old, new string
		stays    bool
	}{
		{"## Goal\n", "## Goal\n\nMore 🚀.\n", true},
		{"2. Edit `src/gone.go` and", "2. 🚀 Then edit `src/gone.go` too, and", true},
		{"2. Edit `", "2. `Edit `", true},
		{"\n", "\r\n", true},
		{"gone.go", "gone.gox", false},
		{"gone.go", "here.go", false},
		{"`src/gone.go` and ", "", false},
		{"2.", "2.", true},
	} {
		edited := strings.ReplaceAll(content, step.old, step.new)
		found := withCode(e.retype("HANDOFF.md", edited), "missing_path")
		if len(found) == 1 != step.stays || step.stays && marked(edited, found[0].Range) != "src/gone.go" {
			t.Errorf("after %q: %v", step.new, found)
		}
	}
	e.write("src/gone.go", "package src\n")
	e.notify("textDocument/didSave", e.about("HANDOFF.md"))
	e.awaitNo("HANDOFF.md", "missing_path")
}

func TestBrokenSettingsAreShownAndFollowed(t *testing.T) {
	const script = ".handofflint/rules/house.star"
	e := started(t)
	e.write(".handofflint.yaml", "version: 1\npresett: strict\n")
	e.open("HANDOFF.md", sound)
	if got := e.await("HANDOFF.md", engine.RuleError); !strings.Contains(got.Message, "not checked") {
		t.Error(got)
	}
	if got := e.await(".handofflint.yaml", engine.RuleError); got.Range.Start.Line != 1 {
		t.Error(got)
	}
	e.write(".handofflint.yaml", "version: 1\n")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	e.awaitNo(".handofflint.yaml", engine.RuleError)

	e.open(script, "summary = \"Housed\"\ndef check(doc, ctx):\n    nope()\n")
	if got := e.await(script, engine.RuleError); got.Range.Start != (protocol.Position{Line: 2, Character: 4}) {
		t.Error(got)
	}
	e.change(script, object{"text": "summary = \"Housed\"\ndef check(doc, ctx):\n    ctx.report(None, \"no\")\n"})
	e.await("HANDOFF.md", "house")
	e.awaitNo(script, engine.RuleError)
}

func TestEachFolderHasItsSettings(t *testing.T) {
	for _, folders := range [][]string{nil, {"a", "b"}} {
		e := connect(t)
		e.write("a/.handofflint.yaml", "rules: {ambiguous_scalar: off}\n")
		e.write("b/keep", "")
		var named []object
		for _, folder := range folders {
			named = append(named, object{"uri": e.uri(folder), "name": folder})
		}
		e.ask("initialize", object{"rootUri": nil, "workspaceFolders": named, "capabilities": object{}}, nil)
		e.open("a/HANDOFF.md", unquoted)
		e.open("b/HANDOFF.md", unquoted)
		e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{}, "removed": named}})
		e.await("b/HANDOFF.md", "ambiguous_scalar")
		if found := e.retype("a/HANDOFF.md", unquoted); len(found) > 0 {
			t.Error(found)
		}
		e.notify("textDocument/didClose", e.about("b/HANDOFF.md"))
		e.awaitNo("b/HANDOFF.md", "ambiguous_scalar")
	}
}

func TestStaleWorkIsNeverShown(t *testing.T) {
	entered, release := make(chan bool), make(chan bool)
	slow := &engine.Rule{Code: "slow", Summary: "Slow", Check: func(pass *engine.Pass) {
		if strings.Contains(pass.File.Text, "Dawdle") {
			entered <- true
			<-release
			pass.Report(nil, "late")
		}
	}}
	e := started(t, slow)
	e.open("HANDOFF.md", sound)
	e.awaitNo("HANDOFF.md", "slow")
	e.change("HANDOFF.md", object{"text": sound + "Dawdle.\n"})
	<-entered
	e.send(object{"id": "late", "method": "textDocument/hover", "params": e.about("HANDOFF.md")})
	<-entered
	e.notify("$/cancelRequest", object{"id": "late"})
	e.retype("HANDOFF.md", sound)
	close(release)
	if got := e.response(); got.Error.Code != int(protocol.LSPErrorCodesRequestCancelled) {
		t.Error(got)
	}
	e.ask("shutdown", nil, nil)
	if late := e.published[e.uri("HANDOFF.md")]; len(late) > 0 {
		t.Error(late)
	}
}

func TestBadMessagesAreSurvived(t *testing.T) {
	e := connect(t)
	want := func(got, code int) {
		t.Helper()
		if got != code {
			t.Errorf("got the code %d, want %d", got, code)
		}
	}
	want(e.ask("textDocument/hover", object{}, nil), -32002)
	want(e.ask("initialize", object{"capabilities": 3}, nil), -32602)
	want(e.ask("initialize", object{}, nil), 0)
	want(e.ask("initialize", object{}, nil), -32600)
	want(e.ask("no/such", nil, nil), -32601)
	want(e.ask("textDocument/hover", object{"position": "here"}, nil), -32602)
	want(e.ask("textDocument/hover", e.about("closed.md"), nil), 0)
	e.raw(`{"jsonrpc": `)
	want(e.response().Error.Code, -32700)
	fmt.Fprint(e.in, "noise\r\n")
	e.notify("$/cancelRequest", object{"id": object{}})
	e.notify("textDocument/didOpen", object{"textDocument": 1})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:HANDOFF.md", "text": unquoted}})
	e.change("closed.md", object{"text": ""})
	e.open("HANDOFF.md", unquoted)
	e.change("HANDOFF.md", nil)
	e.await("HANDOFF.md", "ambiguous_scalar")
	want(e.ask("shutdown", nil, nil), 0)
	want(e.ask("textDocument/hover", object{}, nil), -32600)
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := started(t)
	e.notify("exit", nil)
	if err := <-e.ended; !errors.Is(err, ErrNoShutdown) {
		t.Error(err)
	}
}

func TestABrokenHeaderEndsTheServer(t *testing.T) {
	e := started(t)
	fmt.Fprint(e.in, "Content-Length: many\r\n\r\n{}")
	if err := <-e.ended; !errors.Is(err, jsonrpc2.ErrInvalidHeader) {
		t.Error(err)
	}
}

func TestRequestsAreAnsweredAfterTheInputEnds(t *testing.T) {
	e := started(t)
	e.open("HANDOFF.md", unquoted)
	params := e.about("HANDOFF.md")
	params["position"] = protocol.Position{Line: 1, Character: 18}
	e.send(object{"id": 2, "method": "textDocument/hover", "params": params})
	e.in.Close()
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
	if got := e.response(); !strings.Contains(string(got.Result), "ambiguous_scalar") {
		t.Errorf("got %s", got.Result)
	}
}

func TestAnEditorThatDoesNotReadCanWriteAndLeave(t *testing.T) {
	e := started(t)
	e.open("HANDOFF.md", unquoted)
	for id := range 3000 { // both ways, this is more than a pipe holds
		e.change("HANDOFF.md", object{"text": unquoted})
		e.send(object{"id": id, "method": "no/such"})
	}
	e.send(object{"id": "last", "method": "shutdown"})
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestAReopenedFileGetsItsDiagnosticsAgain(t *testing.T) {
	e := started(t)
	for range 20 {
		e.version = 0
		e.open("HANDOFF.md", unquoted)
		e.await("HANDOFF.md", "ambiguous_scalar")
		e.notify("textDocument/didClose", e.about("HANDOFF.md"))
	}
}

func TestBothNamesOfTheConfigurationAreWatched(t *testing.T) {
	e := connect(t)
	e.ask("initialize", object{"capabilities": object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}}, nil)
	e.notify("initialized", object{})
	registration := string(e.receive().Params)
	for _, glob := range []string{`"**/.handofflint.yaml"`, `"**/.handofflint.yml"`} {
		if !strings.Contains(registration, glob) {
			t.Errorf("%s is not in %s", glob, registration)
		}
	}
}

func TestEachKindOfMistakeIsMarkedInItsFile(t *testing.T) {
	const rules, check = ".handofflint/rules/", "summary = \"Housed\"\ndef check(doc, ctx):\n    pass\n"
	for _, c := range []struct {
		name, content string
		line          uint32
	}{
		{"a:1:2:b/.handofflint.yml", "version: 1\nrules: {nope: error}\n", 1},
		{rules + "syntax.star", check + "x = )\n", 3},
		{rules + "load.star", check + "load(\"_gone.star\", \"x\")\n", 3},
		{rules + "header.star", check + "severity = 3\n", 3},
		{rules + "empty.star", "summary = \"Housed\"\n", 0},
		{rules + "missing_path.star", check, 0},
	} {
		e := started(t)
		e.write(c.name, c.content)
		e.open(c.name, c.content)
		if got := e.await(c.name, engine.RuleError); got.Range.Start.Line != c.line || strings.Contains(got.Message, c.name) {
			t.Errorf("%s: %v", c.name, got)
		}
	}
}
