package safety

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var leakedSecret = &engine.Rule{
	Code:             "leaked_secret",
	Summary:          "The handoff holds no credential",
	Tags:             []string{tag.Safety, tag.Secret},
	SecuritySeverity: 9,
	Why: `A handoff is committed, pasted and read by agents, so a credential in it is public. The rule finds a vendor's
token shape, a private key, a webhook's URL, a credential in a URL, a header or a command line, and a random-looking
value given to a secret's name. A name alone, a variable, a dummy and a hash pass, and so does a UUID unless its name
says that it is a credential. Whether or not the rule is on, no output shows what it would find.`,
	Example: engine.Example{
		// In two parts, so that a scanner does not take this file for a leak.
		Bad:  sample.State + "Connect with DB_PASSWORD=" + "q7Xv2" + "LmZ9tR4w.\n\n" + sample.Next,
		Good: sample.State + "Connect with DB_PASSWORD, which is in the team's vault.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		for _, found := range secret.Find(pass.Document.Path) {
			if found.Kind != "" {
				pass.Report(nil, "the name of this file, or of a folder above it, holds what looks like %s; revoke it, and change the name", found.Kind)
			}
		}
		for _, found := range pass.Document.Secrets {
			pass.Report(pass.File.At(tree.Range{Start: found.Start, End: found.End}),
				"this looks like %s; revoke it, and say where to get it instead", found.Kind)
		}
	},
}
