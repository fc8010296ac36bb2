package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
)

func (c *call) currency() starlark.Value {
	currency := c.Currency
	if currency == nil {
		return starlark.None
	}
	return c.group("currency", attributes{
		"state":         constant(text(currency.State)),
		"reasons":       each(currency.Reasons, text),
		"commits_since": constant(starlark.MakeInt(currency.CommitsSince)),
		"recent":        each(currency.Recent, c.change),
		"done_in":       each(currency.DoneIn, c.change),
		"successor":     constant(text(currency.Successor)),
		"archived":      constant(starlark.Bool(currency.Archived)),
	})
}

func (c *call) change(change handoff.Change) starlark.Value {
	if change.ID == "" {
		return starlark.None
	}
	return c.group("change", attributes{
		"id":      constant(text(change.ID)),
		"subject": constant(text(change.Subject)),
	})
}
