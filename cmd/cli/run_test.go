package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/report"
)

// teamOptions has a rule that names the team's dialect, so a linter that is built without the dialect fails.
func teamOptions() Options {
	return Options{
		Rules: []*engine.Rule{{Code: "acme_rota", Summary: "A rota is kept", Dialects: []handoff.Dialect{"rota"}, Check: func(*engine.Pass) {}}},
		Dialects: []*dialect.Dialect{{
			Name:      "rota",
			Named:     func(name string) bool { return name == "week.json" },
			Recognize: func(source dialect.Source) bool { return source.File.Data().Get("crew") != nil },
			Map:       func(source dialect.Source) *handoff.Handoff { return source.Freeform() },
		}},
		Formats: []*report.Format{{
			Name:    "count",
			Opening: `files: \d`,
			Write: func(w io.Writer, result *engine.Report, _ report.Options) error {
				_, err := fmt.Fprintln(w, "files:", len(result.Files))
				return err
			},
		}},
	}
}

func runTeam(ctx context.Context, options Options, line, stdin string) (int, string) {
	var out strings.Builder
	options.Stdin, options.Stdout, options.Stderr = strings.NewReader(stdin), &out, &out
	code := Run(ctx, strings.Fields(line), options)
	return code, out.String()
}

func enterRotaProject(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("week.json", []byte(`{"crew": 4, "goal": "Close the books for week 9", "next": "Count the till in bay 2"}`), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCommandKnowsWhatATeamAdds(t *testing.T) {
	enterRotaProject(t)
	for _, c := range []struct{ line, stdin, want string }{
		{line: "--format count", want: "files: 1"},
		{line: "--format count -o handoff-count.md"},
		{line: "--format count -o handoff-count.md"}, // an earlier report is replaced
		{line: "week.json --fix", want: "Read as rota"},
		{line: "pre-commit week.json", want: "Read as rota"},
		{line: "show week.json", want: "rota"},
		{line: "resume week.json", want: "Count the till"},
		{line: "list", want: "Count the till"},
		{line: "rules --json", want: `"rota": "error"`},
		{line: "config", want: "acme_rota"},
		{line: "explain acme_rota", want: "A rota is kept"},
		{line: "check --help", want: "rota"},
		{line: "check --help", want: "count"},
		{line: "tasks list --dir ."},
		{line: "route -", stdin: "# Handoff\n", want: "NEXT_AGENT"},
		{line: "hook claude", stdin: `{"hook_event_name": "SessionStart"}`, want: "week.json"},
		{line: "new-rule acme_more"},
		{line: "test", want: "PASS"},
	} {
		if code, out := runTeam(t.Context(), teamOptions(), c.line, c.stdin); code != 0 || !strings.Contains(out, c.want) {
			t.Errorf("%s exits %d and prints\n%.600s\nwant %q", c.line, code, out, c.want)
		}
	}
	if code, out := runTeam(t.Context(), teamOptions(), "- -o week.json", "Next: count the till\n"); code != 2 {
		t.Errorf("writing a report over a handoff exits %d: %s", code, out)
	}
}

func TestAFormatCanRefuse(t *testing.T) {
	enterRotaProject(t)
	options := teamOptions()
	options.Formats[0].Refuses = func(*engine.Report) bool { return true }
	for line, want := range map[string]int{"--format count": 1, "--format count --fail-on never": 0, "--json": 0} {
		if code, out := runTeam(t.Context(), options, line, ""); code != want {
			t.Errorf("%s exits %d, want %d: %s", line, code, want, out)
		}
	}
}

func TestBadAdditionsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"a format is nil":      func(o *Options) { o.Formats[0] = nil },
		"a dialect is nil":     func(o *Options) { o.Dialects[0] = nil },
		"already in use":       func(o *Options) { o.Formats[0].Name = "json" },
		"cannot be a format's": func(o *Options) { o.Formats[0].Name = "a=b" },
		"no Write function":    func(o *Options) { o.Formats[0].Write = nil },
		"bad Opening":          func(o *Options) { o.Formats[0].Opening = "(" },
	} {
		options := teamOptions()
		spoil(&options)
		for line, wantCode := range map[string]int{"--help": 2, "check": 2, "hook claude": 0} {
			if code, out := runTeam(t.Context(), options, line, ""); code != wantCode || !strings.Contains(out, want) {
				t.Errorf("%s exits %d and prints %q, want %q", line, code, out, want)
			}
		}
	}
}

func TestRunStopsWithItsContext(t *testing.T) {
	enterRotaProject(t)
	for _, line := range []string{"check", "pre-commit week.json", "resume week.json", "list"} {
		ctx, cancel := context.WithCancel(t.Context())
		options := teamOptions()
		options.Dialects[0].Map = func(source dialect.Source) *handoff.Handoff {
			cancel()
			return source.Freeform()
		}
		if code, out := runTeam(ctx, options, line, ""); code != 2 || !strings.Contains(out, "context canceled") {
			t.Errorf("%s exits %d: %s", line, code, out)
		}
		cancel()
	}
}
