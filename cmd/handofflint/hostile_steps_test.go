package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

var counting = flag.String("counting", "", "the program, built with -covermode=count")

// TestStepsGrowLinearly counts how often each block of statements runs under all the commands that read a handoff.
// It judges each block alone, so that a cheap quadratic loop cannot hide among costly linear ones.
func TestStepsGrowLinearly(t *testing.T) {
	if *counting == "" {
		t.Skip(".ci/checks/linear builds the program that counts, and runs this")
	}
	// A block that runs less often than this may merely have been reached by the larger file alone.
	const often = largeSize / 2
	for _, shape := range hostileShapes() {
		t.Run(shape.name, func(t *testing.T) {
			t.Parallel()
			small, large := steps(t, shape.file(smallSize)), steps(t, shape.file(largeSize))
			// A branch of a sort, or of a bounded search, can leap once with the data. A quadratic loop leaps again.
			// A count that could then overflow the program's 32-bit counters gets no second try.
			const mostToRetry = math.MaxUint32 / 256
			larger := sync.OnceValue(func() map[string]int { return steps(t, shape.file(4*largeSize)) })
			for _, block := range slices.Sorted(maps.Keys(large)) {
				leaps := large[block] > often && large[block] > maxGrowth*small[block]
				if leaps && (large[block] > mostToRetry || larger()[block] > maxGrowth*large[block]) {
					t.Errorf("%s runs %d times, and %d on four times the text", block, small[block], large[block])
				}
			}
		})
	}
}

// steps returns how often each block ran, by its place in the source.
func steps(t *testing.T, file engine.File) map[string]int {
	folder, counters := repositoryWith(t, file), t.TempDir()
	for _, r := range readings(folder, file) {
		r.run(t, folder, counters)
	}
	profile, err := exec.Command("go", "tool", "covdata", "textfmt", "-i", counters, "-o", "/dev/stdout").Output()
	if err != nil {
		t.Fatalf("go tool covdata: %v", err)
	}
	counts := map[string]int{}
	for line := range strings.Lines(string(profile)) {
		// A line is "PLACE STATEMENTS COUNT".
		if fields := strings.Fields(line); len(fields) == 3 && fields[2] != "0" {
			if counts[fields[0]], err = strconv.Atoi(fields[2]); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(counts) == 0 {
		t.Fatalf("%s counted nothing", *counting)
	}
	return counts
}

// repositoryWith commits a handoff, and then work that is like its steps. An earlier version, with other words,
// lies in .git, where no search finds it.
func repositoryWith(t *testing.T, file engine.File) string {
	folder := t.TempDir()
	ruletest.Write(t, folder, file)
	ruletest.Git(t, folder, "init -q -b main", "add -A", "commit -q -m start")
	ruletest.Write(t, folder, engine.File{Name: "src/importer.go", Text: "package src\n"})
	ruletest.Git(t, folder, "add -A", "commit -q -m Fix-the-importer")
	earlier := strings.NewReplacer("Fix", "Cut", "fix", "cut", "key", "box", "Feed", "Disk", " a", " b").Replace(file.Text)
	ruletest.Write(t, folder, engine.File{Name: ".git/" + file.Name, Text: earlier})
	return folder
}

// reading is a command that reads a handoff. A server is sent the input, and its answer holds the awaited text.
type reading struct{ args, input, awaited string }

func readings(folder string, file engine.File) []reading {
	name, path := file.Name, filepath.Join(folder, file.Name)
	const (
		edited  = `{"hook_event_name": "PostToolUse", "cwd": %q, "tool_name": "Write", "tool_input": {"file_path": %q}}`
		started = `{"hook_event_name": "SessionStart", "cwd": %q, "source": "startup"}`
		call    = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check","arguments":{"paths":[%q],"verify":true}}}
`
		initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
		opened     = `{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"version":1,"text":%s}}}`
	)
	quoted, _ := json.Marshal(file.Text) // a string always encodes
	return []reading{
		{args: name + " --preset strict --previous .git/" + name},
		{args: name + " --preset strict --verify --format html"},
		{args: "show --verbose " + name},
		{args: "resume " + name},
		{args: "list " + name},
		{args: "hook claude", input: fmt.Sprintf(edited, folder, path)},
		{args: "hook claude", input: fmt.Sprintf(started, folder)},
		{args: "mcp --stdio", input: fmt.Sprintf(call, name), awaited: `"id":2,"result"`},
		{args: "lsp --stdio", input: framed(initialize) + framed(fmt.Sprintf(opened, uri.File(path), quoted)), awaited: "publishDiagnostics"},
	}
}

func framed(message string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(message), message)
}

// run adds the command's counts to those in the folder of counters.
// A server stops when its input ends, so that stays open until the awaited text has come.
func (r reading) run(t *testing.T, folder, counters string) {
	var complaints strings.Builder
	process := exec.Command(*counting, strings.Fields(r.args)...)
	process.Dir, process.Stderr = folder, &complaints
	process.Env = append(os.Environ(), "GOCOVERDIR="+counters, "XDG_CACHE_HOME="+t.TempDir(), "GOMAXPROCS=1")
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, process.Start()); err != nil {
		t.Fatal(err)
	}
	_, err := io.WriteString(input, r.input)
	for reader, seen := bufio.NewReader(output), ""; err == nil && !strings.Contains(seen, r.awaited); {
		seen, err = reader.ReadString('}')
	}
	input.Close()
	_, drainErr := io.Copy(io.Discard, output)
	_ = process.Wait() // findings give an exit code too
	// Bad usage and a panic give 2, but so does a hostile file that is rightly refused as the previous version.
	code := process.ProcessState.ExitCode()
	broke := code < 0 || code == 2 && !strings.Contains(complaints.String(), "cannot read the previous version")
	if err := errors.Join(err, drainErr); err != nil || broke {
		t.Fatalf("%s: %v, %v: %s", r.args, process.ProcessState, err, &complaints)
	}
}
