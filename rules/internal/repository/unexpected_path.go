package repository

import (
	"path"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unexpectedPath = &engine.Rule{
	Code:     "unexpected_path",
	Summary:  "A file that is said not to exist is not there",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `The receiver would write the file again, over work that is done, or count on a removal that never happened.
A file that came after the handoff was committed is not reported, as the handoff was right.`,
	Example: engine.Example{
		Bad:   sample.State + "`" + source + "` does not exist yet.\n\n" + sample.Next,
		Good:  sample.State + "`src/queue.go` does not exist yet.\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add .", "commit -m export"}},
	},
	Check: func(pass *engine.Pass) {
		files := filesByCitation(pass)
		for absence := range assertions(pass, handoff.AbsenceAssertion) {
			file := files[absence.Path]
			if !isMeant(pass, absence.Path, file) {
				continue
			}
			existed, err := existedWhenWritten(pass, file)
			if !pass.Fail(err) && existed {
				pass.Report(absence.Node, "the handoff says that there is no %s, but there is; say what state it is in, or remove the file", file)
			}
		}
	},
}

// isMeant reports whether a cited name is surely this file, and not a namesake in some other folder.
func isMeant(pass *engine.Pass, cited, file string) bool {
	beside := path.Join(path.Dir(pass.Verification.Path), cited)
	return file == beside || file == cited && path.Dir(cited) != "."
}

func existedWhenWritten(pass *engine.Pass, file string) (bool, error) {
	commit, err := writtenAt(pass)
	if commit == "" || err != nil {
		return err == nil, err
	}
	start, err := pass.Repository.Content(commit, file, 1)
	return start != nil, err
}
