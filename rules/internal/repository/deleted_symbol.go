package repository

import (
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var deletedSymbol = &engine.Rule{
	Code:     "deleted_symbol",
	Summary:  "The function that a step is about is still there",
	Tags:     []string{tag.Repository, tag.Drift},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `A step about a function that has since been deleted is done, or no longer makes sense. The function counts as deleted if code had
its name when the step was written, and no tracked file but a document has it now. Only the first step left is looked at.`,
	Example: engine.Example{
		Bad:  sample.Title + "## Next steps\n\n1. Round the sums in `Totals()`.\n",
		Good: sample.Title + "## Next steps\n\n1. Write `Round()`.\n",
		Given: engine.Given{
			Files: []engine.File{{Name: source, Text: "package export\n\nfunc Totals() {}\n"}},
			Git:   []string{"add .", "commit -m export", "rm -r src", "commit -m tidy"},
		},
	},
	Check: func(pass *engine.Pass) {
		currency := pass.Currency()
		first := currency.FirstLeft()
		if first < 0 || currency.CommitsSince == 0 || currency.Since == "" || isHistory(pass) {
			return
		}
		step := pass.Handoff.NextSteps[first]
		gone, err := deletedAmong(pass, functionsIn(step.Text))
		if !pass.Fail(err) && len(gone) > 0 {
			pass.Report(step.Node, "this step is about %s, which has been deleted since; see what replaced it, and rewrite the step",
				prose.List(gone, "and"))
		}
	},
}

// functionsIn returns the names that a text writes as calls, as in hall.Draw(rows), or as code that is no plain word.
func functionsIn(text string) (names []string) {
	const mostNames = 10
	add := func(callee string) {
		name := callee[strings.LastIndexAny(callee, ".:#`")+1:]
		if len(name) > 2 && token.IsIdentifier(name) && len(names) < mostNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for span := range prose.CodeSpans(text) {
		if callee, _, isCall := strings.Cut(span.Code, "("); isCall || strings.ContainsFunc(callee, isNoPlainLetter) {
			add(callee)
		}
	}
	for word := range strings.FieldsSeq(text) {
		if callee, _, isCall := strings.Cut(word, "()"); isCall {
			add(callee)
		}
	}
	return names
}

func isNoPlainLetter(r rune) bool { return r == '_' || unicode.IsUpper(r) }

// deletedAmong looks at the changed files first, as only a name that one of them has lost needs a search of all.
func deletedAmong(pass *engine.Pass, names []string) (lost []string, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	isCode := func(file string) bool {
		return !pass.IsHandoff(file) && !slices.Contains([]string{".md", ".mdx", ".rst", ".adoc", ".txt"}, strings.ToLower(path.Ext(file)))
	}
	changed, err := pass.Repository.ChangedFrom(pass.Currency().Since)
	if err != nil {
		return nil, err
	}
	changed = slices.DeleteFunc(changed, func(file string) bool { return !isCode(file) })
	for _, file := range changed {
		then, err := pass.Repository.Content(pass.Currency().Since, file, tree.MaxBytes)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if isFunctionIn(string(then), name) && !slices.Contains(lost, name) {
				lost = append(lost, name)
			}
		}
	}
	for _, file := range changed {
		if len(lost) == 0 {
			break
		}
		now, _ := pass.Repository.ReadFile(file, largestSource) // a deleted file has no text
		lost = slices.DeleteFunc(lost, func(name string) bool { return hasName(now, name) })
	}
	if len(lost) == 0 {
		return nil, nil
	}
	err = pass.Repository.SearchTracked(func(file, text string) bool {
		lost = slices.DeleteFunc(lost, func(name string) bool { return isCode(file) && hasName(text, name) })
		return len(lost) > 0
	})
	return lost, err
}

// isFunctionIn reports a name that is called or defined, as in "draw(", "draw<T>(", "draw = (" and "def draw".
func isFunctionIn(text, name string) bool {
	forms := []string{name + "(", name + " (", name + "<", name + "[", name + " = (", name + " = async", name + " = function", "def " + name}
	return hasName(text, name) && slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
}

// hasName reports the name as a whole word.
func hasName(text, name string) bool {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Contains(text, name) && slices.Contains(strings.FieldsFunc(text, isBreak), name)
}
