package reading

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

// inputError has no Check: the engine reports it, so that no choice of rules can pass an unreadable file.
var inputError = &engine.Rule{
	Code:    engine.InputError,
	Summary: "The file can be read",
	Tags:    []string{tag.Schema},
	Why: `What cannot be read is never a pass. The file must be a regular file of at most 1 MiB, nested
at most 100 deep, in UTF-8 (or UTF-16, for Markdown and YAML), and well-formed. JSON is strict.
After broken frontmatter or free-form YAML, the other rules still run on the rest.
This rule cannot be turned off.`,
	Example: engine.Example{
		Bad:  "---\nnext: \"Fix the retry loop in the exporter\n---\n",
		Good: "---\nnext: \"Fix the retry loop in the exporter\"\n---\n",
	},
}
