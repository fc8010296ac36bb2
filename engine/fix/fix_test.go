package fix

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/rules"
)

func TestMain(m *testing.M) {
	// A flag on the command line is parsed later, and wins.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// token is put together so that no scanner takes this file for a leak.
const token = "ghp_" + "x7Qm2Lr9Vt4Bn8Kc3Zs6Hw1Jd5Fy0PaGe2Ru"

func newLinter(t testing.TB) *engine.Linter {
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

// draft is a handoff as someone wrote it, and as it should be after the fixes.
type draft struct{ name, written, mended string }

func (d *draft) add(text string) { d.slip(text, text) }

func (d *draft) slip(written, mended string) { d.written += written; d.mended += mended }

// scalar adds a line of YAML whose value may need quotes.
func (d *draft) scalar(t *rapid.T, key string) {
	word := rapid.SampledFrom([]string{"export", "größe", "請求書", "🚚", `C:\jobs`, `a"b`, "it's", "50%"})
	joint := rapid.SampledFrom([]string{" ", ": ", " #12 "}).Draw(t, "joint")
	value := "Replay " + word.Draw(t, "left") + joint + word.Draw(t, "right") + " on staging"
	quoted := value
	if joint != " " {
		quoted = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
	}
	d.slip(key+": "+value+"\n", key+": "+quoted+"\n")
	d.add(rapid.SampledFrom([]string{"", "\n", "# a comment: kept\n", "# " + token + "\n"}).Draw(t, "filler"))
}

func drawDraft(t *rapid.T) (d draft) {
	oneOf := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	if d.name = oneOf("HANDOFF.md", "handoff.yaml"); d.name == "HANDOFF.md" {
		d.add("---\n")
		for i := range rapid.IntRange(0, 5).Draw(t, "keys") {
			d.scalar(t, fmt.Sprint("note_", i))
		}
		d.add("date: " + oneOf("2026-03-10", "10/03/26") + "\n---\n# Handoff\n\nnext: not: YAML #12  \n\n- [ ] Replay src/export.go:40" + oneOf("", "\n"))
		return d
	}
	d.add("schema_version: 1\nowner:   Billing team\n")
	d.scalar(t, "objective")
	d.scalar(t, "next_action")
	d.slip("status: "+oneOf("in_progress", "In Progress", "in-progress", "IN_PROGRESS"), "status: in_progress")
	d.add("\ninputs: []\nblockers: []\nevidence: [{label: unit run, path: Reports/unit.txt}]\ncompletion_criteria:\n")
	for i := range rapid.IntRange(1, 30).Draw(t, "criteria") {
		d.add(fmt.Sprintf("  - {description: Suite %d passes, met: %s, evidence: [", i, oneOf("true", "false")))
		if label := oneOf("unit run", "Unit Run", "UNIT RUN", "unit runs"); label == "unit runs" && i < 5 {
			d.add(label) // a near miss is never guessed at
		} else {
			d.slip(strings.TrimSuffix(label, "s"), "unit run")
		}
		d.add("]}\n")
	}
	return d
}

// drawStorage returns one of the ways to save a text.
func drawStorage(t *rapid.T) func(string) []byte {
	lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end")
	encoding := rapid.SampledFrom([]string{"UTF-8", "BOM", "UTF-16"}).Draw(t, "encoding")
	return func(text string) (data []byte) {
		if text = strings.ReplaceAll(text, "\n", lineEnd); encoding != "UTF-8" {
			text = "\uFEFF" + text
		}
		if encoding != "UTF-16" {
			return []byte(text)
		}
		for _, unit := range utf16.Encode([]rune(text)) {
			data = binary.LittleEndian.AppendUint16(data, unit)
		}
		return data
	}
}

func TestMendIsIdempotentAddsNoFindingAndKeepsOtherBytes(t *testing.T) {
	linter := newLinter(t)
	rapid.Check(t, func(t *rapid.T) {
		d, save := drawDraft(t), drawStorage(t)
		change, err := fixText(linter, d.name, save(d.written))
		if err != nil || !bytes.Equal(change.After, save(d.mended)) {
			t.Fatalf("got (%v)\n%s\nwant\n%s", err, change.After, save(d.mended))
		}
		if again, err := fixText(linter, d.name, change.After); err != nil || again.Made > 0 || !bytes.Equal(again.After, change.After) {
			t.Fatalf("a second run (%v) gives\n%s", err, again.After)
		}
		codes := func(data []byte) (counts map[string]int, read bool) {
			result, err := linter.CheckBytes(d.name, data)
			if err != nil {
				t.Fatal(err)
			}
			counts = map[string]int{}
			for finding := range result.Findings() {
				counts[finding.Code]++
			}
			return counts, result.Files[0].Parts != nil
		}
		before, wasRead := codes(change.Before)
		after, _ := codes(change.After)
		for code, count := range after {
			if count > before[code] && (wasRead || code == engine.InputError) {
				t.Fatalf("%s was found %d times, and now %d times", code, before[code], count)
			}
		}
	})
}

func TestMendStopsAtItsLimitOfWork(t *testing.T) {
	var text strings.Builder
	for i := range 20 {
		fmt.Fprintf(&text, "key%d: fix: the loop\n", i)
	}
	text.WriteString("# " + strings.Repeat("-", 1000_000) + "\n")
	linter, err := engine.NewLinter(nil, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	change, err := fixText(linter, "handoff.yaml", []byte(text.String()))
	if err != nil || !change.Unfinished || change.Made == 0 || change.Made >= 20 {
		t.Errorf("made %d fixes, unfinished %t, error %v", change.Made, change.Unfinished, err)
	}
}

func fixText(linter *engine.Linter, name string, text []byte) (Change, error) {
	linter.Workspace().SetText(name, text)
	return File(context.Background(), linter, name)
}

func TestFileRefusesWhatItCannotJudge(t *testing.T) {
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := File(t.Context(), linter, "absent.md"); err == nil {
		t.Error("a missing file gave no error")
	}
	crowded := "steps:\n" + strings.Repeat("  - Replay export #12 on staging\n", 1001)
	if change, err := fixText(linter, "handoff.yaml", []byte(crowded)); err != nil || change.Made != 1001 {
		t.Errorf("more findings than a report lists gave %d fixes and %v", change.Made, err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := File(ended, linter, "handoff.yaml"); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
}
