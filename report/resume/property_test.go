package resume

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report/briefing"
	"github.com/handofflint/handofflint/rules"
)

// handoffParts can be put together in any order. Some are wide in bytes, since the mapper cuts texts at fixed lengths.
var handoffParts = []string{
	"# Handoff: the mail queue\n\n",
	"Goal: Empty the queue before Monday\n\n",
	"Status: complete\n\n",
	"Status: blocked — the key is missing\n\n",
	"Date: 2026-03-01 | Owner: Ops | Branch: `queue`\n\n",
	"## Next steps\n\n1. Read the handoff, then drain `src/queue.go:12`\n2. Deploy with:\n\n   ```sh\n   make deploy\n   ```\n\n",
	"## Remaining\n\n### High priority\n\n- [x] Drain it\n- [ ] Retry the bounces <- next\n\n",
	"Next: none\n\n",
	"Next step: [TODO: fill in]\n\n",
	"## Blockers\n\n- No key (owner: @ops)\n\n",
	"## Done\n\n- Drained the queue ✅\n- All tests pass. Two tests still fail.\n\n",
	"## Session 2 (2026-03-02)\n\nNext: Retry the bounces\n\n",
	"## Session 3 (2026-03-03)\n\nNext: Ship the fix\n\n",
	"| # | Task | Status |\n|---|---|---|\n| 1 | Drain | in progress |\n| 2 | Ship | not started |\n\n",
	"## Phase 1: storage\n\nThe next step is to move the spool.\n\n",
	"## 次のステップ\n\n- 優先度１：キューを空にしてから、失敗したメールを再送する\n\n",
	"## Следующие шаги\n\n1. Затем, когда очередь опустеет, перезапустить отправку писем\n\n",
	"*Next*\n• :white_check_mark: Drain\n• Ask İpek’s team — ＡＳＡＰ\n\n",
	"h2. Next\n# (/) Drain\n# Ship\n\n",
}

func anyHandoff(source *rand.Rand) string {
	var text strings.Builder
	for range 1 + source.IntN(7) {
		text.WriteString(handoffParts[source.IntN(len(handoffParts))])
	}
	return text.String()
}

// strictChecker runs every rule that needs no repository.
func strictChecker(t testing.TB) *engine.Linter {
	t.Helper()
	asOf := time.Date(2026, 3, 11, 9, 0, 0, 0, time.UTC)
	linter, err := engine.NewLinter(rules.All(), engine.Options{Preset: engine.PresetStrict, AsOf: &asOf})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func findingsIn(t *testing.T, linter *engine.Linter, text string) (found []string) {
	t.Helper()
	result, err := linter.CheckBytes("HANDOFF.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for finding := range result.Findings() {
		found = append(found, fmt.Sprint(finding.Start.Line, " ", finding.Code))
	}
	return found
}

func TestHowAFileIsSavedChangesNoFinding(t *testing.T) {
	linter, source := strictChecker(t), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		text := anyHandoff(source)
		want := findingsIn(t, linter, text)
		for way, saved := range map[string]string{
			"CRLF":          strings.ReplaceAll(text, "\n", "\r\n"),
			"a BOM":         "\uFEFF" + text,
			"blank lines":   text + "\n\n\n",
			"no line break": strings.TrimRight(text, "\n"),
		} {
			if diff := cmp.Diff(want, findingsIn(t, linter, saved)); diff != "" {
				t.Fatalf("%q with %s:\n%s", text, way, diff)
			}
		}
	}
}

func TestALogGivesTheSameStepsInEitherOrder(t *testing.T) {
	titles := []string{"## 2026-03-%02d\n\n", "## Session %d\n\n", "# Update, March %d, 2026\n\n", "## Session %d (2026-03-01)\n\n"}
	bodies := []string{"Next: Drain queue %d\n\n", "### Done\n\n- Read it\n\n### Next steps\n\n1. Drain queue %d\n\n", "**Remaining:**\n- [ ] Drain queue %d\n\n"}
	source := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		title, count := titles[source.IntN(len(titles))], 2+source.IntN(8)
		var entries []string
		for i := 1; i <= count; i++ {
			entries = append(entries, fmt.Sprintf(title, i)+fmt.Sprintf(bodies[source.IntN(len(bodies))], i))
		}
		for range 2 {
			text := strings.Join(entries, "")
			steps := wantSoundVerdict(t, "HANDOFF.md", text).Steps
			if len(steps) != 1 || steps[0].Text != fmt.Sprint("Drain queue ", count) {
				t.Fatalf("%q has the steps %+v", text, steps)
			}
			slices.Reverse(entries)
		}
	}
}

func TestAnyHandoffGetsASoundVerdict(t *testing.T) {
	source := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		wantSoundVerdict(t, "HANDOFF.md", anyHandoff(source))
	}
}

func FuzzResume(f *testing.F) {
	source := rand.New(rand.NewPCG(7, 8))
	for range 40 {
		f.Add(anyHandoff(source), uint8(0))
	}
	f.Add("goal: Empty it\nnext_steps:\n- {task: Drain, done: true}\n- Ship\nblockers: [{text: No key, owner: Ops}]\n", uint8(1))
	f.Add(`{"log": [{"date": "2026-03-01", "next": "Drain"}, {"date": "2026-03-02", "next": ["Sh\u00efp"]}]}`, uint8(2))
	f.Fuzz(func(t *testing.T, text string, syntax uint8) {
		names := []string{"HANDOFF.md", "HANDOFF.yaml", "HANDOFF.json"}
		wantSoundVerdict(t, names[int(syntax)%len(names)], text)
	})
}

// wantSoundVerdict wants no failed rule, a model that lies within the file, and the model's first step in the verdict.
func wantSoundVerdict(t *testing.T, name, text string) *Verdict {
	t.Helper()
	workspace := workspaceOf(t)
	workspace.SetText(name, []byte(text))
	result, err := Pick(t.Context(), rules.All(), engine.Options{Workspace: workspace, Preset: engine.PresetStrict}, nil, name)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	if err := briefing.Write(&printed, result, false); err != nil {
		t.Fatal(err)
	}
	if _, err := json.Marshal(result); err != nil || !utf8.ValidString(printed.String()) || strings.Contains(printed.String(), "\x1b") {
		t.Fatalf("%q gives %q: %v", text, &printed, err)
	}
	verdict := result.Handoffs[0]
	for _, issue := range verdict.Issues {
		if issue.Code == engine.RuleError {
			t.Fatalf("%q gives %+v", text, issue)
		}
	}
	document := verdict.Document()
	if document == nil || document.Handoff == nil {
		return verdict
	}
	wantWithin(t, document.File, document.Handoff)
	if steps := document.Handoff.NextSteps; len(verdict.Steps) > 0 {
		if line := document.File.Position(steps[0].Node.Range.Start).Line; verdict.Steps[0].Line != line {
			t.Fatalf("%q starts with %+v, but its model on line %d", text, verdict.Steps[0], line)
		}
	}
	return verdict
}

func wantWithin(t *testing.T, file *tree.File, model *handoff.Handoff) {
	t.Helper()
	values := []handoff.Value{model.Title, model.Objective, model.Owner, model.StatusText, model.Finished, model.Branch, model.Commit}
	values = slices.Concat(values, model.NextSteps, model.Completed, model.Running, model.Constraints, model.Decisions, model.Unfilled)
	for _, blocker := range model.Blockers {
		values = append(values, blocker.Value, blocker.Owner)
	}
	for _, value := range values {
		isWithin := value.Node == nil || file.Clamp(value.Node.Range) == value.Node.Range
		if !isWithin || !utf8.ValidString(value.Text) {
			t.Fatalf("%q has the value %q at %+v", file.Text, value.Text, value.Node)
		}
	}
}
