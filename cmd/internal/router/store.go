package router

import (
	"cmp"
	"strconv"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Store writes a derived route into the file at path, and keeps every other byte.
// Where the result would not be a legal route, it writes nothing and says why.
func Store(linter *engine.Linter, path string, document *engine.Document, decision Decision, writer Writer) (refused string, err error) {
	file, route := document.File, document.Handoff.Route
	move := route.Move()
	move.Producer, move.Next, move.ByDispatcher = cmp.Or(move.Producer, handoff.Validator), decision.Next, writer.Dispatcher
	if refusal := route.Protocol.Refuse(move); refusal != nil {
		return refusal.Reason, nil
	}
	members := []member{{"next_agent", move.Next}}
	if !route.Reason.Stated() {
		members = append(members, member{"reason", strconv.Quote(decision.Reason)})
	}
	if !route.Producer.Stated() {
		members = append(members, member{"producer", move.Producer})
	}
	data := file.Apply(editsFor(file, members)...)

	// YAML has more layouts than the edits allow for, so the result has to prove itself.
	stored, err := linter.LoadBytes(path, data)
	if err != nil {
		return "", err
	}
	again := Decide(stored, Writer{Dispatcher: writer.Dispatcher})
	if again.Next != decision.Next || again.Derived || stored.File.Fault != nil {
		return "the route cannot be added to the file as it is laid out; write next_agent: " + decision.Next + " by hand", nil
	}
	return "", atomicfile.Replace(path, file.Apply(), data)
}

type member struct{ key, value string }

func editsFor(file *tree.File, members []member) (edits []tree.Edit) {
	var lines string
	for _, m := range members {
		blank := file.Frontmatter.Get(m.key)
		switch {
		case blank == nil:
			lines += m.key + ": " + m.value + "\n"
		case blank.Range.Start == blank.Range.End:
			edits = append(edits, tree.Edit{Range: blank.Range, Text: " " + m.value})
		default:
			edits = append(edits, tree.Edit{Range: blank.Range, Text: m.value})
		}
	}
	if file.Frontmatter == nil {
		return []tree.Edit{{Text: "---\n" + lines + "---\n\n"}}
	}
	top := file.Line(0).End + len("\n")
	return append(edits, tree.Edit{Range: tree.Range{Start: top, End: top}, Text: lines})
}
