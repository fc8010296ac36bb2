package packet

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var missingToken = &engine.Rule{
	Code:     "missing_token",
	Summary:  "A packet has a resume token",
	Tags:     []string{tag.Token, tag.Hold},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Needs:    engine.NeedsResume,
	Why:      `Without a token the work cannot be claimed, so two receivers may both start on it.`,
	Example:  engine.Example{File: file, Bad: tokenless, Good: valid},
	Check: func(pass *engine.Pass) {
		packet := pass.Handoff.Packet
		if packet.TokenHash == "" {
			pass.Report(packet.Token, "give the packet a resume_token")
		}
	},
}
