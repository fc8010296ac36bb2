package repository

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var missingSymbol = &engine.Rule{
	Code:     "missing_symbol",
	Summary:  "A function or type is in the file that is cited for it",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `A name that is nowhere in its file was invented, misremembered or put in the wrong place, and the receiver searches in vain.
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
		seen := map[[2]string]bool{}
		for symbol := range assertions(pass, handoff.SymbolAssertion) {
			file := files[symbol.Path]
			pair := [2]string{file, symbol.Text}
			if file == "" || seen[pair] {
				continue
			}
			seen[pair] = true
			lacking, err := neverHad(pass, file, symbol.Text)
			if !pass.Fail(err) && lacking {
				pass.Report(symbol.Node, "%s has no %s; correct the name or the file, or say that it is still to be written", file, symbol.Text)
			}
		}
	},
}

// neverHad reports whether a file lacks a name today, and lacked it when the handoff was written.
func neverHad(pass *engine.Pass, file, name string) (bool, error) {
	text, unreadable := pass.Repository.ReadFile(file, largestSource)
	if unreadable != nil || mayHave(text, name) {
		return false, nil
	}
	commit, err := writtenAt(pass)
	if commit == "" || err != nil {
		return err == nil, err
	}
	then, err := pass.Repository.Content(commit, file, largestSource)
	return len(then) < largestSource && !mayHave(string(then), name), err
}

// mayHave asks only whether a source mentions a name, as no parser fits every language.
// A file that passes on all of another's names may have any.
func mayHave(source, name string) bool {
	passesOn := strings.Contains(source, "export * from") || strings.Contains(source, " import *\n")
	return passesOn || strings.Contains(source, name)
}
