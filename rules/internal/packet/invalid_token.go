package packet

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var invalidToken = &engine.Rule{
	Code:     "invalid_token",
	Summary:  "The resume token is a plain id, and no credential",
	Tags:     []string{tag.Token},
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `The token tells one handoff from the next, so that the work is claimed only once. It is 8 to 128 letters,
digits, underscores and hyphens. It grants nothing, so a credential has no place in it. It is never printed.`,
	Example: engine.Example{File: file, Bad: tokenless + "resume_token: run 2\n", Good: valid},
	Check: func(pass *engine.Pass) {
		if packet := pass.Handoff.Packet; packet.TokenFault != "" {
			pass.Report(packet.Token, "resume_token %s; write a new id of 8 to 128 letters, digits, _ and -", packet.TokenFault)
		}
	},
}
