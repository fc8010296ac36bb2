package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

const sound = "# Handoff\n\n## Goal\n\nShip the importer for supplier invoices.\n\n## Next steps\n\n1. Add a retry to the upload.\n"

type object = map[string]any

// editor is the other end of a server.
type editor struct {
	t     *testing.T
	root  string
	in    *os.File
	out   jsonrpc2.Stream
	ended chan error
	// published holds what has come for each URI, and has not been looked at.
	published map[string][]published
	version   int
}

type published struct {
	URI         string
	Version     int
	Diagnostics []seen
}

type seen struct {
	Code, Message string
	Range         protocol.Range
}

type incoming struct {
	ID     any
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  struct{ Code int }
}

func pipe(t *testing.T) (reading, writing *os.File) {
	reading, writing, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		reading.Close()
		writing.Close()
	})
	return reading, writing
}

func connect(t *testing.T, extra ...*engine.Rule) *editor {
	serverIn, in := pipe(t)
	out, serverOut := pipe(t)
	e := &editor{t: t, root: t.TempDir(), in: in, ended: make(chan error, 1), published: map[string][]published{}}
	e.out = jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{out, in})
	options := Options{Rules: append(rules.All(), extra...), Engine: engine.Options{FindConfig: true}}
	done := make(chan struct{})
	go func() {
		defer close(done)
		e.ended <- Serve(context.Background(), serverIn, serverOut, options)
	}()
	t.Cleanup(func() {
		in.Close()
		out.Close()
		<-done
	})
	return e
}

func started(t *testing.T, extra ...*engine.Rule) *editor {
	e := connect(t, extra...)
	e.ask("initialize", object{"rootUri": e.uri(""), "capabilities": object{}}, nil)
	return e
}

func (e *editor) uri(name string) string {
	return "file://" + filepath.ToSlash(filepath.Join(e.root, name))
}

func (e *editor) write(name, content string) {
	ruletest.Write(e.t, e.root, engine.File{Name: name, Text: content})
}

func (e *editor) commit() {
	ruletest.Git(e.t, e.root, "init -q", "add -A", "commit -q -m start")
}

func (e *editor) raw(body string) { fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body) }

func (e *editor) send(message object) {
	message["jsonrpc"] = jsonrpc2.Version
	body, err := json.Marshal(message)
	if err != nil {
		e.t.Fatal(err)
	}
	e.raw(string(body))
}

func (e *editor) notify(method string, params object) {
	e.send(object{"method": method, "params": params})
}

func (e *editor) decode(data []byte, into any) {
	e.t.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		e.t.Fatalf("%v in %s", err, data)
	}
}

func (e *editor) receive() (message incoming) {
	e.t.Helper()
	patience := time.AfterFunc(20*time.Second, func() { e.out.Close() })
	defer patience.Stop()
	next, _, err := e.out.Read(e.t.Context())
	if err != nil {
		e.t.Fatalf("the server is silent: %v", err)
	}
	e.decode(jsonrpc2.AppendMessage(nil, next), &message)
	if message.Method == protocol.MethodTextDocumentPublishDiagnostics {
		var params published
		e.decode(message.Params, &params)
		e.published[params.URI] = append(e.published[params.URI], params)
	}
	return message
}

func (e *editor) response() incoming {
	e.t.Helper()
	for {
		if message := e.receive(); message.Method == "" {
			return message
		}
	}
}

// ask returns the code of the error, or 0.
func (e *editor) ask(method string, params object, result any) int {
	e.t.Helper()
	e.send(object{"id": 1, "method": method, "params": params})
	message := e.response()
	if result != nil {
		e.decode(message.Result, result)
	}
	return message.Error.Code
}

func (e *editor) about(name string) object { return object{"textDocument": object{"uri": e.uri(name)}} }

func (e *editor) open(name, content string) {
	e.version++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "version": e.version, "text": content}})
}

func (e *editor) change(name string, changes ...object) {
	e.version++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": changes})
}

// retype replaces a text, and returns the first diagnostics of that version.
func (e *editor) retype(name, content string) []seen {
	e.t.Helper()
	e.change(name, object{"text": content})
	return e.until(name, func(p published) bool { return p.Version == e.version })
}

func (e *editor) until(name string, wanted func(published) bool) []seen {
	e.t.Helper()
	address := e.uri(name)
	for {
		for len(e.published[address]) == 0 {
			e.receive()
		}
		first := e.published[address][0]
		e.published[address] = e.published[address][1:]
		if wanted(first) {
			return first.Diagnostics
		}
	}
}

// await returns a file's next diagnostic of a code.
func (e *editor) await(name, code string) seen {
	e.t.Helper()
	return withCode(e.until(name, func(p published) bool { return len(withCode(p.Diagnostics, code)) > 0 }), code)[0]
}

func (e *editor) awaitNo(name, code string) {
	e.t.Helper()
	e.until(name, func(p published) bool { return len(withCode(p.Diagnostics, code)) == 0 })
}

func withCode(all []seen, code string) []seen {
	return slices.DeleteFunc(slices.Clone(all), func(s seen) bool { return s.Code != code })
}

// act returns a text after the action with a title that starts so, or nothing if there is none.
func (e *editor) act(name, content string, at protocol.Range, title string) string {
	e.t.Helper()
	var actions []struct {
		Title string
		Edit  struct {
			Changes map[string][]protocol.TextEdit
		}
	}
	params := e.about(name)
	params["range"], params["context"] = at, object{"diagnostics": []object{}}
	e.ask("textDocument/codeAction", params, &actions)
	for _, action := range actions {
		if !strings.HasPrefix(action.Title, title) {
			continue
		}
		edited := newText(content)
		for _, edit := range slices.Backward(action.Edit.Changes[e.uri(name)]) {
			edited = edited.apply(edit)
		}
		return edited.content
	}
	return ""
}

func marked(content string, at protocol.Range) string { return newText(content).spanOf(at).in(content) }

func fileURI(parts ...string) string { return string(uri.File(filepath.Join(parts...))) }
