package task

import (
	"fmt"
	"strconv"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func file(id int, status, blocks, blockedBy string) engine.File {
	return engine.File{
		Name: strconv.Itoa(id) + extension,
		Text: fmt.Sprintf(`{"id": "%d", "subject": "Export refunds", "description": "", "status": %q, "blocks": [%s], "blockedBy": [%s]}`, id, status, blocks, blockedBy),
	}
}

// among is the case of one task with others beside it.
func among(says string, checked engine.File, others ...engine.File) ruletest.Case {
	return ruletest.Case{File: checked.Name, Text: checked.Text, Says: []string{says}, Given: engine.Given{Files: others}}
}
