package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMergeConflict(t *testing.T) {
	ruletest.Run(t, mergeConflict, append(markdown(
		"«<<<<<<< HEAD»\na\n=======\nb\n>>>>>>> other\n", "a\n=======\nb\n«>>>>>>> other»\n",
		"```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n```\n", "Title\n=======\n\nIt had <<<<<<< marks.\n",
	), ruletest.Case{File: "notes.yaml", Text: "goal: a\n«<<<<<<< HEAD»\nnext: b\n=======\nnext: c\n>>>>>>> other\n"},
	)...)
}
