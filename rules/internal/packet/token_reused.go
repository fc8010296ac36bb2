package packet

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/engine/tag"
)

var tokenReused = &engine.Rule{
	Code:     "token_reused",
	Summary:  "The resume token has not been claimed",
	Tags:     []string{tag.Token, tag.Expired},
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Needs:    engine.NeedsResume,
	Why: `"handofflint resume --claim" stores a hash of the token under .handofflint/claims. A packet with the same
token has been picked up already, in this worktree or another, and a second receiver would do the work twice.
Each handoff needs a new token.`,
	Example: engine.Example{
		File: file, Bad: tokenless + "resume_token: invoice-queue-01\n", Good: valid,
		Given: engine.Given{Files: []engine.File{{
			Name: ".handofflint/claims/dc79ac83238dc3a70769667efbe00b10bfd7a4f451ea727e2ef53dc49493653e",
			Text: `{"version": 1, "claimed_at": "2026-03-10T09:00:00Z"}` + "\n",
		}}},
	},
	Check: func(pass *engine.Pass) {
		claims := resume.ClaimsOf(pass.Document)
		if claims == nil {
			return
		}
		file, err := claims.Find()
		if pass.Fail(err) || file == "" {
			return
		}
		where := ""
		if file != claims.Own {
			where = ", as " + file + " shows"
		}
		pass.Report(pass.Handoff.Packet.Token,
			"this token was claimed before%s; ask who has the work, and have them write a packet with a new token to hand it on", where)
	},
}
