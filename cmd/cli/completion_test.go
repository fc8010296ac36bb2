package cli

import (
	"strings"
	"testing"
)

func TestCandidates(t *testing.T) {
	for line, want := range map[string]struct {
		words    string
		filesFit bool
	}{
		"team expl":                      {"explain", true},
		"team __":                        {"", true},
		"team --dialect r":               {"routed record rota", false},
		"team a.md --format=cou":         {"--format=count", false},
		"team resume --cl":               {"--claim", false},
		"team resume --fix":              {"", false},
		"team --only tag:saf":            {"tag:safety", false},
		"team -o ":                       {"", true},
		"team --json re":                 {"", true},
		"team explain acme":              {"acme_rota", false},
		"team help sup":                  {"supersede", false},
		"team tasks ":                    {"list sync run handover", false},
		"team tasks --list x sync --d":   {"--dir --dry-run", false},
		"team tasks run --all -- ./work": {"", true},
	} {
		var out strings.Builder
		options := teamOptions()
		options.Stdout = &out
		code := Run(t.Context(), []string{"__complete", "--", line}, options)
		var words []string
		for described := range strings.Lines(out.String()) {
			words = append(words, strings.Fields(described)[0])
		}
		if got := strings.Join(words, " "); got != want.words || (exitCode(code) == exitFilesFit) != want.filesFit {
			t.Errorf("%q: got %q and exit code %d, want %+v", line, got, code, want)
		}
	}
}
