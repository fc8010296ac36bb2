package main

import (
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// shiftLog reads what the operators leave for the next shift, in a file such as night.shift.json:
//
//	{"crew": "Night crew", "carry_over": ["Drain the retry queue"], "holds": ["No quota yet (OPS-71)"]}
var shiftLog = &dialect.Dialect{
	Name:      "shift-log",
	Named:     func(name string) bool { return strings.HasSuffix(name, ".shift.json") },
	Recognize: func(source dialect.Source) bool { return source.File.Data().Get("crew") != nil },
	Map:       readShiftLog,
	MaxAge:    12 * time.Hour,
}

func readShiftLog(source dialect.Source) *handoff.Handoff {
	// The free-form reading supplies what has a usual name, such as the time of the update.
	model := source.Freeform()
	data := source.File.Data()
	if crew := data.Get("crew"); crew.IsText() {
		model.Owner = handoff.Value{Text: crew.Text, Node: crew}
	}
	model.NextStepsNode = data.Get("carry_over")
	model.NextSteps = entries(model.NextStepsNode)
	model.BlockersNode = data.Get("holds")
	model.Blockers = nil
	for _, hold := range entries(model.BlockersNode) {
		model.Blockers = append(model.Blockers, handoff.Blocker{Value: hold})
	}
	return model
}

// entries keeps each text with its node, which is where a finding on it will stand.
func entries(list *tree.Node) []handoff.Value {
	if list == nil {
		return nil
	}
	var values []handoff.Value
	for _, entry := range list.Children {
		if entry.IsText() {
			values = append(values, handoff.Value{Text: entry.Text, Node: entry})
		}
	}
	return values
}
