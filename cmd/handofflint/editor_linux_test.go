package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// typist edits one handoff in a language server.
type typist struct {
	b       *testing.B
	process *exec.Cmd
	stream  jsonrpc2.Stream
	path    string
	version int
}

// longHandoff has 300 lines. Some cite a missing path, so that each edit also carries verified findings over.
func longHandoff() string {
	var text strings.Builder
	text.WriteString("# Handoff\n\n## Goal\n\nShip the importer.\n\n## Next steps\n\n1. Add a retry to `src/gone.go`.\n\n")
	for part := range 29 {
		fmt.Fprintf(&text, "## Notes on part %d\n\n", part)
		for line := range 7 {
			fmt.Fprintf(&text, "- The reader in `src/read.go` handles batch %d of part %d, and its tests pass.\n", line, part)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func newTypist(b *testing.B, binary string) *typist {
	folder := b.TempDir()
	ruletest.Write(b, folder, engine.File{Name: "HANDOFF.md", Text: longHandoff()}, engine.File{Name: "src/read.go", Text: "package src\n"})
	ruletest.Git(b, folder, "init -q", "add -A", "commit -q -m start")
	t := &typist{b: b, process: exec.Command(binary, "lsp", "--stdio"), path: filepath.Join(folder, "HANDOFF.md"), version: 1}
	in, err := t.process.StdinPipe()
	t.must(err)
	out, err := t.process.StdoutPipe()
	t.must(err)
	t.must(t.process.Start())
	b.Cleanup(func() {
		in.Close()
		t.must(t.process.Wait())
	})
	t.stream = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in})
	_, err = t.stream.Write(b.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), "initialize", []byte(`{"capabilities":{}}`)))
	t.must(err)
	t.send("didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":1,"text":%q}}`, uri.File(t.path), longHandoff()))
	return t
}

func (t *typist) must(err error) {
	if err != nil {
		t.b.Fatal(err)
	}
}

// send returns once this version's diagnostics have come, with the verified finding among them.
func (t *typist) send(method, params string) {
	_, err := t.stream.Write(t.b.Context(), jsonrpc2.NewNotification("textDocument/"+method, []byte(params)))
	t.must(err)
	for {
		message, _, err := t.stream.Read(t.b.Context())
		t.must(err)
		body := string(jsonrpc2.AppendMessage(nil, message))
		if strings.Contains(body, fmt.Sprintf(`"version":%d,`, t.version)) && strings.Contains(body, "missing_path") {
			return
		}
	}
}

// edit rewrites the goal, each time to a new text.
func (t *typist) edit() time.Duration {
	const change = `{"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"text":"Ship importer %[2]d.",` +
		`"range":{"start":{"line":4,"character":0},"end":{"line":4,"character":99}}}]}`
	t.version++
	start := time.Now()
	t.send("didChange", fmt.Sprintf(change, uri.File(t.path), t.version))
	return time.Since(start)
}

func (t *typist) residentMB() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.process.Process.Pid))
	t.must(err)
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	var kilobytes float64
	_, err = fmt.Sscan(rest, &kilobytes)
	t.must(err)
	return kilobytes / 1024
}

func median[T time.Duration | float64](list []T) float64 {
	return float64(slices.Sorted(slices.Values(list))[len(list)/2])
}

func BenchmarkEditorEditAgainstNewProcess(b *testing.B) {
	binary := build(b, ".")
	t := newTypist(b, binary)
	var edits, processes []time.Duration
	for range 500 {
		edits = append(edits, t.edit())
		processes = append(processes, command(binary, t.path).run(b))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(edits)/median(processes), "ratio")
	b.ReportMetric(median(edits)/1e6, "ours-ms")
	b.ReportMetric(median(processes)/1e6, "theirs-ms")
}

// BenchmarkEditorMemoryOver10000Edits compares the median of the last thousand edits with that of the second thousand.
func BenchmarkEditorMemoryOver10000Edits(b *testing.B) {
	t := newTypist(b, build(b, "."))
	var sizes []float64
	for range 10_000 {
		t.edit()
		sizes = append(sizes, t.residentMB())
	}
	early, late := median(sizes[1000:2000]), median(sizes[9000:])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(late/early, "ratio")
	b.ReportMetric(early, "early-MB")
	b.ReportMetric(late, "late-MB")
	b.ReportMetric(slices.Max(sizes), "peak-MB")
}
