package records

import (
	"cmp"
	"encoding/binary"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules"
)

const (
	name, successorName = "handoff-2026-03-09-exports.md", "handoff-2026-03-10-queue.md"
	now                 = "2026-03-11 09:15"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still override it
	os.Exit(m.Run())
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func newKeeper(t *testing.T) Keeper {
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	must(t, err)
	return Keeper{Context: t.Context(), Linter: linter, Now: time.Date(2026, 3, 11, 9, 15, 0, 0, time.FixedZone("", 9*3600))}
}

// sample is a record with the habits of its author. It renders the expected bytes without the code under test.
type sample struct {
	keys                           []string
	values                         map[string]string
	quote, comment, local, lineEnd string
	encoding                       string
	state, next                    string
	lastNewline                    bool
}

func plainSample() sample {
	return sample{
		keys: []string{"type", "status", "created", "updated", "topic", "reference", "tags"},
		values: map[string]string{
			"type": "handoff", "status": "active", "created": "2026-03-09 14:00", "updated": "2026-03-10 08:30",
			"topic": "Exports", "reference": "BILL-7", "tags": "handoff",
		},
		lineEnd: "\n", state: "Half of it runs.\n\n- one\n- two", next: "Replay Monday's export.", lastNewline: true,
	}
}

func drawSample(t *rapid.T) sample {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	s := plainSample()
	if s.values["resumed"] = pick("resumed", "absent", "", "2026-03-10 08:00"); s.values["resumed"] != "absent" {
		s.keys = append(s.keys, "resumed")
	}
	s.keys = rapid.Permutation(s.keys).Draw(t, "keys")
	s.quote, s.comment = pick("quote", "", `"`, "'"), pick("comment", "", "  # status: as of Monday, é")
	s.local = pick("local", "", "<!-- keep me -->\n\n", "### Notes  \n\n\tstatus: active 日本語\n\n", "---\n\n## Access\n\nghp_"+"R7kQ2mX9vL4tZ8bN1cW6yH3jD5fS0aPeGu2K\n\n")
	s.lineEnd, s.encoding = pick("line end", "\n", "\r\n", "\r"), pick("encoding", "", "bom", "utf-16")
	s.lastNewline = rapid.Bool().Draw(t, "last newline")
	return s
}

// set gives keys and values in turn. New keys go below "updated".
func (s *sample) set(pairs ...string) {
	at := slices.Index(s.keys, "updated")
	for pair := range slices.Chunk(pairs, 2) {
		key := pair[0]
		switch {
		case !slices.Contains(s.keys, key):
			at++
			s.keys, s.values[key] = slices.Insert(s.keys, at, key), "+"+pair[1]
		case s.values[key] == "":
			s.values[key] = "=" + pair[1]
		default:
			s.values[key] = pair[1]
		}
	}
}

func (s sample) bytes() []byte {
	text := "---\n"
	for _, key := range s.keys {
		switch value := s.values[key]; {
		case value == "":
			text += key + ":" + s.comment + "\n"
		case value[0] == '+': // a new line
			text += key + ": " + value[1:] + "\n"
		case value[0] == '=': // a value where there was none
			text += key + ": " + value[1:] + s.comment + "\n"
		default:
			text += key + ":  " + s.quote + value + s.quote + s.comment + "\n"
		}
	}
	text += "---\n# Handoff — Exports\n\n## Context and goal\n\nMove the exports.\n\nThey time out.\n\n## Current state\n\n" + s.state + "\n\n" + s.local +
		"## Evidence and relevant files\n\n* 14 tests pass\n\n## Next action\n" + s.next
	if s.lastNewline {
		text += "\n"
	}
	text = strings.ReplaceAll(text, "\n", s.lineEnd)
	switch s.encoding {
	case "bom":
		return []byte("\uFEFF" + text)
	case "utf-16":
		data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
		return data
	}
	return []byte(text)
}

func TestWritesChangeOnlyWhatTheyMean(t *testing.T) {
	keeper, folder := newKeeper(t), t.TempDir()
	path, successor := filepath.Join(folder, name), plainSample()
	successor.values["reference"] = "BILL-8"
	must(t, os.WriteFile(filepath.Join(folder, successorName), successor.bytes(), 0o644))
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t)
		must(t, os.WriteFile(path, s.bytes(), 0o600))
		s.set("updated", now)
		var err error
		switch rapid.SampledFrom([]string{"complete", "supersede", "claim", "update"}).Draw(t, "change") {
		case "complete":
			err = keeper.Complete(path, Completion{})
			s.set("status", "completed", "completed", now)
		case "supersede":
			_, err = keeper.Supersede(path, successorName)
			s.set("status", "superseded", "superseded", now, "superseded_by", successorName)
		case "claim":
			document, loadErr := keeper.Linter.Load(path)
			must(t, loadErr)
			err = keeper.Claim(document)
			s.set("resumed", now)
		case "update":
			draft := Draft{
				Topic: "Other", References: []string{"bill-7"}, Replace: true,
				State: rapid.SampledFrom([]string{"", "All runs.", "- a\n- b"}).Draw(t, "state"), Next: rapid.SampledFrom([]string{"", "Ship v2."}).Draw(t, "next"),
			}
			if _, _, err = keeper.New(folder, draft, UpdateActive); strings.Contains(s.local, "ghp_") && err != nil {
				s.set("updated", "2026-03-10 08:30") // a record with a secret is invalid, and is left alone
				err = nil
				break
			}
			s.state, s.next = cmp.Or(draft.State, s.state), cmp.Or(draft.Next, s.next)
			if draft.State+draft.Next != "" {
				fromFlags := Draft{Objective: "Move the exports.", State: draft.State, Evidence: "* 14 tests pass", Next: s.next}
				s.keys = slices.Insert(s.keys, slices.Index(s.keys, "updated")+1, checksumsKey)
				s.values[checksumsKey] = "+" + yamlScalar(checksumsOf(fromFlags.allSections()).text)
			}
		}
		must(t, err)
		if got, _ := os.ReadFile(path); string(got) != string(s.bytes()) {
			t.Fatalf("got\n%q\nwant\n%q", got, s.bytes())
		}
	})
}

func TestTextStaysText(t *testing.T) {
	keeper, folder := newKeeper(t), t.TempDir()
	parts := rapid.SampledFrom([]string{
		"\n", "\n\n", "\r", "\u2028", " ", "    ", "\t", "---", "===", "...", "# ", "## Next action", "status: completed", "Next action: other", "```", "~~~", "<!--", "-->",
		"<next>", "</next>", "- ", "> ", "1. ", "word", `"`, "'", `\`, ": ", " #", "&a", "*a", "[", "| a |", "<!-- handofflint-disable-file stale -->",
	})
	text := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(parts, 0, 7).Draw(t, "parts"), "") })
	rapid.Check(t, func(t *rapid.T) {
		reference := "R" + text.Draw(t, "reference")
		for _, want := range []Outcome{Created, Updated} {
			draft := Draft{
				Topic: "T" + text.Draw(t, "topic"), References: []string{reference}, Objective: text.Draw(t, "objective"),
				State: text.Draw(t, "state"), Evidence: text.Draw(t, "evidence"), Next: "Ship v2",
			}
			path, outcome, err := keeper.New(folder, draft, UpdateActive)
			must(t, err)
			if want == Created {
				defer os.Remove(path)
			}
			document, err := keeper.Linter.Load(path)
			must(t, err)
			h, file := document.Handoff, document.File
			if outcome != want || len(file.Frontmatter.Children) != 8 || h.Status != handoff.InProgress ||
				!slices.Equal(outlineOf(file)[1:], handoff.RecordSections()) || len(h.NextSteps) != 1 || h.NextSteps[0].Text != "Ship v2" {
				t.Fatalf("%s, and forged:\n%s", outcome, file.Text)
			}
			for node := range file.Root.All() {
				if node.Kind == tree.Comment {
					t.Fatalf("a comment was forged:\n%s", file.Text)
				}
			}
		}
	})
}

func TestEditSinceReadingStopsAClaim(t *testing.T) {
	keeper, path, s := newKeeper(t), filepath.Join(t.TempDir(), name), plainSample()
	must(t, os.WriteFile(path, s.bytes(), 0o644))
	document, err := keeper.Linter.Load(path)
	must(t, err)
	s.next = "Wait for the review."
	must(t, os.WriteFile(path, s.bytes(), 0o644))
	err = keeper.Claim(document)
	if got, _ := os.ReadFile(path); !errors.Is(err, atomicfile.ErrChanged) || string(got) != string(s.bytes()) {
		t.Errorf("got %v, and the file holds:\n%s", err, got)
	}
}

func TestFrontmatterThatCannotBeEditedIsLeftAlone(t *testing.T) {
	body := "---\n## Evidence and relevant files\n\n14 tests pass\n"
	for _, front := range []string{
		"---\ntype: handoff\nstatus: active\nupdated: &t 2026-03-09 14:00\ncreated: *t\n",
		"---\n{\"type\": handoff, status: active, created: 2026-03-09 14:00, updated: 2026-03-09 14:00}\n",
	} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, []byte(front+body), 0o644))
		_, refused := errors.AsType[Refusal](newKeeper(t).Complete(path, Completion{}))
		if got, _ := os.ReadFile(path); !refused || string(got) != front+body {
			t.Errorf("refused: %v, and the file holds:\n%s", refused, got)
		}
	}
}

func TestRecordFromFurtherEastCanBeClosed(t *testing.T) {
	keeper, path := newKeeper(t), filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, plainSample().bytes(), 0o644))
	keeper.Now = time.Date(2026, 3, 9, 7, 0, 0, 0, time.UTC)
	if err := keeper.Complete(path, Completion{}); err == nil || !strings.Contains(err.Error(), "before the record was created") {
		t.Errorf("a stated time before the record's gave %v", err)
	}
	keeper.FromClock = true
	must(t, keeper.Complete(path, Completion{}))
	if got, _ := os.ReadFile(path); !strings.Contains(string(got), "completed: 2026-03-09 14:00") {
		t.Errorf("the file holds:\n%s", got)
	}
}

func TestSlug(t *testing.T) {
	for topic, want := range map[string]string{
		"Fix the  Login loop!": "fix-the-login-loop", "../../etc/x": "etc-x", "Café déjà": "cafe-deja", "ログイン修正": "ログイン修正", "?!": "",
		strings.Repeat("a", 300): strings.Repeat("a", 80),
	} {
		if got := slug(topic); got != want {
			t.Errorf("slug(%q) = %q, want %q", topic, got, want)
		}
	}
}
