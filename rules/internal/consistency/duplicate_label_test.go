package consistency

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestDuplicateLabel(t *testing.T) {
	inputs := func(entries string) string {
		return strings.Replace(sample.Valid, "inputs: []", "inputs: ["+entries+"]", 1)
	}
	ruletest.Run(t, duplicateLabel,
		ruletest.Case{File: sample.File, Text: inputs("{label: Straße, path: a}, {label: «STRASSE», path: b}"), Says: []string{"inputs[0].label"}},
		ruletest.Case{File: sample.File, Text: inputs("{label: unit run, path: a}")},
	)
}
