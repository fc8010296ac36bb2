// Package rules holds the built-in rules: a folder per topic, a file per issue code.
package rules

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/rules/internal/consistency"
	"github.com/handofflint/handofflint/rules/internal/content"
	"github.com/handofflint/handofflint/rules/internal/freshness"
	"github.com/handofflint/handofflint/rules/internal/hold"
	"github.com/handofflint/handofflint/rules/internal/packet"
	"github.com/handofflint/handofflint/rules/internal/reading"
	"github.com/handofflint/handofflint/rules/internal/record"
	"github.com/handofflint/handofflint/rules/internal/repository"
	"github.com/handofflint/handofflint/rules/internal/revision"
	"github.com/handofflint/handofflint/rules/internal/routed"
	"github.com/handofflint/handofflint/rules/internal/safety"
	"github.com/handofflint/handofflint/rules/internal/schema"
	"github.com/handofflint/handofflint/rules/internal/task"
)

// All returns the built-in rules. The slice is the caller's; the rules are shared, and must not be changed.
func All() []*engine.Rule {
	return slices.Concat(
		reading.Rules(),
		schema.Rules(),
		consistency.Rules(),
		freshness.Rules(),
		content.Rules(),
		safety.Rules(),
		repository.Rules(),
		revision.Rules(),
		routed.Rules(),
		packet.Rules(),
		record.Rules(),
		task.Rules(),
		hold.Rules(),
	)
}
