package content

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOversizedHandoff(t *testing.T) {
	ruletest.Run(t, oversizedHandoff, markdown(strings.Repeat("a", 32<<10), "¶"+strings.Repeat("a", 32<<10+1))...)
}
