package packet

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestTokenReused(t *testing.T) {
	claimed := tokenReused.Example.Given
	ruletest.Run(t, tokenReused,
		ruletest.Case{File: file, Text: tokenless + "resume_token: «invoice-queue-01»\n", Given: claimed},
		ruletest.Case{File: file, Text: tokenless, Given: claimed},
		// Without a project, claims lie beside the packet; with one, at its root.
		ruletest.Case{File: "docs/" + file, Text: tokenless + "resume_token: invoice-queue-01\n", Given: claimed},
		ruletest.Case{File: "docs/" + file, Text: tokenless + "resume_token: «invoice-queue-01»\n", Given: engine.Given{Files: claimed.Files, Git: []string{"add ."}}},
	)
}
