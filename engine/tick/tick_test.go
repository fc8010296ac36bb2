package tick

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/engine"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // the command line may still override it
}

const (
	head  = "# Handoff\n\nGoal: Lend books from the van\n\n"
	steps = head + "## Next steps\n\n"
)

func load(t rapid.TB, text []byte) (*engine.Linter, *engine.Document) {
	t.Helper()
	linter, err := engine.NewLinter(nil, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	document, err := linter.LoadBytes("HANDOFF.md", text)
	if err != nil {
		t.Fatal(err)
	}
	return linter, document
}

func tick(t rapid.TB, text []byte, numbers ...int) ([]byte, error) {
	t.Helper()
	linter, document := load(t, text)
	return Steps(linter, document, numbers)
}

// wantSecondRunIdle accepts both ways of saying that nothing is left to change.
func wantSecondRunIdle(t rapid.TB, text []byte, numbers ...int) {
	t.Helper()
	if again, err := tick(t, text, numbers...); !errors.Is(err, ErrFinished) && (err != nil || !bytes.Equal(again, text)) {
		t.Fatalf("a second run on\n%s\ngave %v and\n%s", text, err, again)
	}
}

// In a case's text, «old|new» marks what ticking step 1 changes. next is the step to start at then, which is number 2.
func TestEachFormTakesABox(t *testing.T) {
	const next = "Paint the van"
	for name, text := range map[string]string{
		"bullet":          steps + "* «|[x] »**Weld** the shelves.\n  - Use the long rods.\n* Paint the van.\n",
		"boxed heading":   steps + "### 1. [« |x»] Weld the shelves\n\nUse the long rods.\n\n### 2. [ ] Paint the van\n\nUse green.\n",
		"named heading":   steps + "### Step 1: «⬜|✅» Weld the shelves\n\nUse the long rods.\n\n### Step 2: ⬜ Paint the van\n\nUse green.\n",
		"number":          steps + "1) «|[x] »[Weld](docs/weld.md) the shelves.\n2) Paint the van.\n",
		"empty box":       steps + "- «[ ]|[x]» Weld the shelves [ ] twice.\n- [ ] Paint the van.\n",
		"narrow box":      steps + "- «[]|[x]» Weld the shelves.\n- [] Paint the van.\n",
		"box under way":   steps + "- «[~]|[x]» Weld the shelves.\n- [ ] Paint the van.\n",
		"drawn box":       steps + "- «⬜|✅» Weld the shelves.\n- ⬜ Paint the van.\n",
		"quote":           steps + "> 1. «|[x] »Weld the shelves.\n> 2. Paint the van.\n",
		"heading":         steps + "### «|[x] »Step 1: Weld the shelves\n\nUse the long rods.\n\n### Step 2: Paint the van\n",
		"bold lead":       steps + "«|[x] »**1. Weld the shelves**\nUse the long rods.\n\n**2. Paint the van**\nUse green.\n",
		"paragraph":       steps + "«|[x] »Weld the shelves.\n\nPaint the van.\n",
		"row":             steps + "| # | Task |\n|---|---|\n| 1 | «|[x] »Weld the shelves |\n| 2 | Paint the van |\n",
		"row with a box":  steps + "| Task | Done |\n|---|---|\n| Weld the shelves | «[ ]|[x]» |\n| Paint the van | [ ] |\n",
		"frontmatter":     "---\ngoal: Lend books\nnext_steps:\n  - «|\"[x] »Weld the shelves«|\"» # soon\n  - Paint the van\n---\n",
		"quotes in YAML":  "---\ngoal: Lend books\nnext_steps:\n  - «|'[x] »Weld the \"long\" shelves«|'»\n  - Paint the van\n---\n",
		"repeated line":   head + "Next step: «|[x] »Weld the shelves.\n\n## Next steps\n\n1. «|[x] »Weld the shelves\n2. Paint the van\n",
		"after done list": head + "## TODO\n\n- [x] Buy the van\n\n## Next steps\n\n1. «|[x] »Weld the shelves.\n2. Paint the van.\n",
		"beside others": steps + "1. «|[x] »Weld the shelves.\n2. Paint the van.\n\n## Known issues\n\n- The door sticks.\n\n" +
			"## Later\n\n- Add a ramp.\n",
	} {
		t.Run(name, func(t *testing.T) {
			before, want := sides(text)
			got, err := tick(t, []byte(before), 1)
			if err != nil || string(got) != want {
				t.Fatalf("got %v and\n%s\nwant\n%s", err, got, want)
			}
			_, document := load(t, got)
			h := document.Handoff
			if h.Unsure || len(h.NextSteps) == 0 || h.StepNumbers()[0] != 2 || !strings.Contains(h.NextSteps[0].Text, next) {
				t.Errorf("the steps left are %v, numbered %v; unsure: %t", h.NextSteps, h.StepNumbers(), h.Unsure)
			}
			wantSecondRunIdle(t, got, 1)
		})
	}
}

func sides(text string) (before, after string) {
	for {
		plain, rest, found := strings.Cut(text, "«")
		if !found {
			return before + plain, after + plain
		}
		change, rest, _ := strings.Cut(rest, "»")
		old, ticked, _ := strings.Cut(change, "|")
		before, after, text = before+plain+old, after+plain+ticked, rest
	}
}

func TestTheLastTickLeavesNoStep(t *testing.T) {
	for _, text := range []string{
		head + "Next step: «|[x] »Weld the shelves.\n",
		head + "**Next step:** «|[x] »Weld the shelves.\n",
		"---\ngoal: Lend books\nnext_step: '«|[x] »Weld the shelves.'\n---\n",
		steps + "### «|[x] »Step 1: Weld the shelves\n\nUse the long rods.\n\n- Check each seam.\n",
	} {
		before, want := sides(text)
		got, err := tick(t, []byte(before), 1)
		if _, document := load(t, got); err != nil || string(got) != want || len(document.Handoff.NextSteps) > 0 || document.Handoff.Unsure {
			t.Errorf("got %v and\n%s\nwant no step left in\n%s", err, got, want)
		}
		wantSecondRunIdle(t, got, 1)
	}
}

func TestASecondRunDoesNotGoOnInAnotherList(t *testing.T) {
	ticked, err := tick(t, []byte(head+"Next step: Ask for the permit.\n\n## Next steps\n\n1. Weld the shelves.\n2. Paint the van.\n"), 1)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tick(t, ticked, 1); !errors.Is(err, ErrFinished) || !strings.Contains(err.Error(), "line 5") {
		t.Errorf("got %v", err)
	}
}

func TestAStepThatIsNotThereIsRefused(t *testing.T) {
	for _, number := range []int{-1, 0, 3} {
		got, err := tick(t, []byte(steps+"1. Weld the shelves.\n2. Paint the van.\n"), 1, number)
		if got != nil || err == nil || !strings.Contains(err.Error(), fmt.Sprint("no step ", number)) {
			t.Errorf("step %d: got %q, %v", number, got, err)
		}
	}
}

func TestTickingChangesNothingButBoxes(t *testing.T) {
	texts := []string{
		"Weld the shelves.", "Paint the van **green**", "Move `cart[0]` to the café", "Add a [ramp](docs/ramp.md)  ",
		"Print 本 and 📚 on the door", "Fix the lock: it sticks", "Check the tyres\n      and the oil.", "Label the crates\n      - by author",
	}
	rapid.Check(t, func(t *rapid.T) {
		pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
		marker, open, gap := pick("marker", "-", "*", "+", "#.", "#)"), pick("open box", "", "[ ] "), pick("gap", "\n", "\n\n")
		entries := rapid.SliceOfNDistinct(rapid.SampledFrom(texts), 1, len(texts), rapid.ID).Draw(t, "entries")
		numbers := rapid.SliceOfN(rapid.IntRange(1, len(entries)), 1, 4).Draw(t, "numbers")
		before, want := steps, steps
		for i, entry := range entries {
			lead, box := strings.ReplaceAll(marker, "#", fmt.Sprint(i+1))+" ", open
			if i > 0 && rapid.Bool().Draw(t, "done") {
				box = pick("ticked box", "[x] ", "[X] ")
			}
			before += lead + box + entry + gap
			if box == open && slices.Contains(numbers, i+1) {
				box = "[x] "
			}
			want += lead + box + entry + gap
		}
		tail := pick("tail", "", "\n## Notes\n\nThe van is parked\tbehind the school.", "\n## Notes\n\n```\n- [ ] not a step\n```\n")
		ends, encoding := pick("line ends", "\n", "\r\n", "\r", "mixed"), pick("encoding", "UTF-8", "BOM", "UTF-16LE", "UTF-16BE")

		got, err := tick(t, saved(before+tail, ends, encoding), numbers...)
		if err != nil || !bytes.Equal(got, saved(want+tail, ends, encoding)) {
			t.Fatalf("got %v and\n%q\nwant\n%q", err, got, want+tail)
		}
		wantSecondRunIdle(t, got, numbers...)
	})
}

// saved returns a text as an editor may write it.
func saved(text, ends, encoding string) []byte {
	if ends == "mixed" {
		text = strings.Replace(text, "\n", "\r\n", 7)
	} else {
		text = strings.ReplaceAll(text, "\n", ends)
	}
	if encoding == "UTF-8" {
		return []byte(text)
	}
	text = "\ufeff" + text
	order, isWide := map[string]binary.AppendByteOrder{"UTF-16LE": binary.LittleEndian, "UTF-16BE": binary.BigEndian}[encoding]
	if !isWide {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}
