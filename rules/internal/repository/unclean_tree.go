package repository

import (
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var uncleanTree = &engine.Rule{
	Code:     "unclean_tree",
	Summary:  "Everything is committed where the handoff says so",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `The receiver trusts the statement, and works from a clone that lacks the changes, or discards them. Handoffs and ignored files
do not count. Once a commit has followed the handoff, the changes are someone's later work, and are not reported.`,
	Example: engine.Example{
		Bad:   sample.State + "Everything is committed.\n\n" + sample.Next,
		Good:  sample.State + "A draft lies in " + source + ", and is not committed.\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"commit --allow-empty -m start"}},
	},
	Check: func(pass *engine.Pass) {
		// A routed turn must leave a clean tree whatever it says, and has a rule for that.
		if pass.Handoff.Route != nil {
			return
		}
		for statement := range assertions(pass, handoff.CleanAssertion) {
			files, err := leftBehind(pass)
			if !pass.Fail(err) && len(files) > 0 {
				pass.Report(statement.Node, "the handoff says that everything is committed, but there are changes in %s; commit them, or name them",
					firstFew(files))
			}
			return
		}
	},
}

// leftBehind returns the uncommitted files that the handoff's writer may answer for.
func leftBehind(pass *engine.Pass) ([]string, error) {
	commit, err := writtenAt(pass)
	if err != nil || commit != "" && commit != pass.Repository.Head() {
		return nil, err
	}
	files, err := pass.Repository.Uncommitted()
	return slices.DeleteFunc(files, func(name string) bool {
		isClaim := strings.HasPrefix(name, ".handofflint/claims/")
		return name == pass.Verification.Path || pass.IsHandoff(name) || isClaim
	}), err
}

func firstFew(names []string) string {
	const named = 3
	if len(names) > named {
		names = append(names[:named:named], strconv.Itoa(len(names)-named)+" more")
	}
	return prose.List(names, "and")
}
