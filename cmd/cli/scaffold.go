package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
)

const (
	starterScript = `summary = "The owner is an @handle"
severity = "error"  # or "warning", or "note"
why = "A handle can be notified; a name has to be looked up."

# dir(doc.handoff) lists what a handoff can state, and handofflint show FILE what one does.
def check(doc, ctx):
    owner = doc.handoff.owner  # None where the handoff states no owner
    if owner and not owner.text.startswith("@"):
        ctx.report(owner, "write the owner as an @handle")
`
	starterFixture = `# Handoff: move the exports to the new queue

Owner: %s

## Next steps

1. Replay Monday's export against staging, and compare the totals.
`
)

// scaffold writes a script and its two fixtures, and returns their paths. It replaces nothing, and writes all or none.
func scaffold(settings *engine.Settings, added []*dialect.Dialect, code string) ([]string, error) {
	// The engine is the judge of what a code may be, and of which are taken.
	rules := []*engine.Rule{{Code: code, Check: func(*engine.Pass) {}}}
	for _, state := range settings.Rules {
		rules = append(rules, state.Rule)
	}
	if _, err := engine.NewLinter(rules, engine.Options{Dialects: added}); err != nil {
		return nil, err
	}
	if len(settings.Scripts) == 0 {
		return nil, errors.New("the configuration turns scripts off; name a folder under scripts, or remove that key")
	}
	fixtures := filepath.Join(fixturesOf(settings.Root), code)
	files := []engine.File{
		{Name: shorten(filepath.Join(settings.Scripts[len(settings.Scripts)-1], code+".star")), Text: starterScript},
		{Name: filepath.Join(fixtures, "pass.md"), Text: fmt.Sprintf(starterFixture, "@billing-team")},
		{Name: filepath.Join(fixtures, "fail.md"), Text: fmt.Sprintf(starterFixture, `the billing team <!-- want "@handle" -->`)},
	}
	var written []string
	for _, file := range files {
		err := os.MkdirAll(filepath.Dir(file.Name), 0o777)
		if err == nil {
			err = atomicfile.Create(file.Name, []byte(file.Text))
		}
		if err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return nil, err
		}
		written = append(written, filepath.ToSlash(file.Name))
	}
	return written, nil
}
