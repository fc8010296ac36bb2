package dialect

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

var freeform = Dialect{
	Name:      handoff.DialectFreeform,
	Recognize: isFreeform,
	Map:       func(source Source) *handoff.Handoff { return source.Freeform() },
	Tolerant:  true,
}

// isFreeform takes all Markdown, and data that is too far from handoff-v1 to be a faulty attempt at it.
func isFreeform(source Source) bool {
	file := source.File
	if file.Syntax == tree.Markdown {
		return true
	}
	data := file.Data()
	if isClearlyV1(data) || isRespeltV1(data) {
		return false
	}
	known := countKeys(data, &v1Shape)
	hasTelltaleKey := data.Get("schema_version") != nil || data.Get("completion_criteria") != nil
	if file.Syntax == tree.YAML && (known < 5 || known == 5 && !hasTelltaleKey) {
		return true
	}
	if data == nil || data.Kind != tree.Object || known > 3 {
		return false
	}
	own := len(data.Children) - known
	// A note of two keys, such as "goal" and "next_steps", shows what it is by having steps.
	return own >= 3 || own >= known && !hasTelltaleKey && len(source.Freeform().NextSteps) > 0
}
