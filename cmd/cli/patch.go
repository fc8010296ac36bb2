package cli

import (
	"errors"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/report"
)

// unifiedDiff returns the change as a unified diff under the given name, and its lines of context. A patch has to
// hold the file's real bytes, so the context shrinks to leave out any line that must not be printed.
func unifiedDiff(c fix.Change, linter *engine.Linter, name string) (patch string, context int, err error) {
	if report.Plain(name) != name {
		return "", 0, errors.New("its name cannot be printed as it is")
	}
	// A document's text has its secrets starred out, so a line that is found there holds none.
	secretless := map[string]bool{}
	for _, data := range [...][]byte{c.Before, c.After} {
		document, err := linter.LoadBytes(c.File, data)
		if err != nil {
			return "", 0, err
		}
		for line := range strings.SplitSeq(document.File.Text, "\n") {
			secretless[line] = true
		}
	}
	if strings.Contains(name, " ") {
		name += "\t" // or patch would end the name at the space
	}
	edits := udiff.Lines(string(c.Before), string(c.After))
	for context = udiff.DefaultContextLines; context >= 0; context-- {
		patch, err = udiff.ToUnified("a/"+name, "b/"+name, string(c.Before), edits, context)
		if err != nil || printable(patch, secretless) {
			return patch, context, err
		}
	}
	return "", 0, errors.New("a changed line holds a secret or a control character, or is not UTF-8")
}

func printable(patch string, secretless map[string]bool) bool {
	const headerLines = 2
	for _, line := range strings.Split(strings.TrimSuffix(patch, "\n"), "\n")[headerLines:] {
		if line[0] == '@' || line[0] == '\\' {
			continue
		}
		text := strings.TrimPrefix(strings.TrimSuffix(line[1:], "\r"), "\uFEFF")
		shown := line[:1] + strings.ReplaceAll(text, "\t", " ")
		if !secretless[text] || report.Plain(shown) != shown {
			return false
		}
	}
	return true
}
