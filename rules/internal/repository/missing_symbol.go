package repository

import (
	"errors"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var missingSymbol = &engine.Rule{
	Code:     "missing_symbol",
	Summary:  "A function or type is where it is said to be",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `A name that is nowhere in its file was invented, misremembered or put in the wrong place, and the receiver searches in vain.
A cited line must lie within 15 lines of the name, or in the body that follows it.
Names that are to be added or said to be gone are not reported. Nor is one that the file had when the handoff was committed: that is drift.`,
	Example: engine.Example{
		Bad:  sample.State + "`SumInvoices()` in `" + source + "` computes the totals.\n\n" + sample.Next,
		Good: sample.State + "`Totals()` in `" + source + "` computes the totals.\n\n" + sample.Next,
		Given: engine.Given{
			Files: []engine.File{{Name: source, Text: "package export\n\nfunc Totals() {}\n"}},
			Git:   []string{"add .", "commit -m export"},
		},
	},
	Check: func(pass *engine.Pass) {
		files := filesByCitation(pass)
		// Each file is read once, and only one is held at a time.
		var order []string
		byFile := map[string][]handoff.Assertion{}
		for symbol := range assertions(pass, handoff.SymbolAssertion) {
			file := files[symbol.Path]
			if file != "" && byFile[file] == nil {
				order = append(order, file)
			}
			byFile[file] = append(byFile[file], symbol)
		}
		for _, file := range order {
			pass.Fail(checkSymbols(pass, file, byFile[file]))
		}
	},
}

// checkSymbols reports the statements that are untrue of a file today, and were so when the handoff was written.
func checkSymbols(pass *engine.Pass, file string, symbols []handoff.Assertion) error {
	text, err := pass.Repository.ReadFile(file, largestSource)
	if errors.Is(err, repo.ErrUnanswered) {
		return err
	}
	if err != nil { // a folder, or a link that leaves the repository
		return nil
	}
	today := newSourceText(text)
	symbols = slices.DeleteFunc(symbols, today.bearsOut)
	if len(symbols) == 0 {
		return nil
	}
	commit, err := writtenAt(pass)
	if err != nil {
		return err
	}
	then, err := pass.Repository.Content(commit, file, largestSource)
	if err != nil {
		return err
	}
	if then != nil {
		symbols = slices.DeleteFunc(symbols, newSourceText(string(then)).bearsOut)
	}
	lacking := map[string]bool{}
	for _, symbol := range symbols {
		if mentions := today.mentions(symbol.Text); len(mentions) > 0 && symbol.LastLine > 0 {
			pass.Report(symbol.Node, "%s is not near line %d of %s; it is first named on line %d, so cite the right line",
				symbol.Text, symbol.FirstLine, file, mentions[0])
		} else if !lacking[symbol.Text] {
			lacking[symbol.Text] = true
			pass.Report(symbol.Node, "%s has no %s; correct the name or the file, or say that it is still to be written", file, symbol.Text)
		}
	}
	return nil
}
