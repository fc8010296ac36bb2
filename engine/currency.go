package engine

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/currency"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/tree"
)

var currencyFact = &Fact[*handoff.Currency]{Name: "currency", Compute: judgeCurrency}

// Currency says whether the repository's history has overtaken the handoff. It is nil unless the run verifies.
// Where git cannot tell, the state is unknown, and the rule does not fail.
func (p *Pass) Currency() *handoff.Currency {
	if p.Verification == nil {
		return nil
	}
	return currencyFact.Of(p)
}

func judgeCurrency(pass *Pass) (*handoff.Currency, error) {
	c := pass.check
	return c.run.currency.Of(currency.Input{
		View:      c.run.view,
		Document:  currency.Document{Text: pass.File.Text, Model: pass.Handoff},
		Claims:    claimsFact.Of(pass),
		Citations: pass.Document.Citations(),
		Read:      c.readOther,
		Inert:     pass.Inert,
	}), nil
}

// readOther reads another handoff, or another version of this one, with this one's settings.
func (c *check) readOther(absolute string, data []byte) currency.Document {
	file := search.File{Path: filepath.Base(absolute), Absolute: absolute, Project: c.file.Project}
	document := c.run.read(&file, tree.Parse(file.Path, data), c.run.forcedDialect(&file))
	return currency.Document{Text: document.File.Text, Model: document.Handoff}
}
