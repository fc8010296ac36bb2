package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
)

func (c *call) age(age *handoff.Age) starlark.Value {
	return c.group("age", attributes{
		"freshness": constant(text(age.Freshness)),
		"hours":     constant(starlark.Float(age.Hours)),
		"max_hours": constant(starlark.Float(age.MaxHours)),
	})
}

func (c *call) verification(v *handoff.Verification) starlark.Value {
	return c.group("verification", attributes{
		"unavailable": constant(text(v.Unavailable)),
		"path":        constant(text(v.Path)),
		"state":       constant(text(v.State)),
		"claims":      each(v.Claims, c.claim),
	})
}

func (c *call) claim(claim handoff.Claim) starlark.Value {
	members := citationAttributes(claim.Citation)
	members["outcome"] = constant(text(claim.Outcome))
	members["reason"] = constant(text(claim.Reason))
	members["target"] = constant(text(claim.Target))
	members["state"] = constant(text(claim.State))
	members["lines"] = constant(starlark.MakeInt(claim.Lines))
	return c.placedAs("claim", claim.Value, members)
}
