package safety

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

// hit is a part of a text that a rule objects to.
type hit struct {
	start, end int
	message    string
}

// scan reports what find sees in the source, comments included, and in each value that escapes spell differently.
func scan(pass *engine.Pass, find func(text string) []hit) {
	// A line is reported once. JSON may be all one line, so there each place is.
	var lines, ends map[int]bool
	report := func(node *tree.Node, message string) {
		if lines == nil {
			lines, ends = map[int]bool{}, map[int]bool{}
		}
		line, end := pass.File.Line(node.Range.Start).Start, node.Range.End
		if !lines[line] || pass.File.Syntax == tree.JSON && !ends[end] {
			lines[line], ends[end] = true, true
			pass.Report(node, "%s", message)
		}
	}
	for _, found := range find(pass.File.Text) {
		report(pass.File.At(tree.Range{Start: found.start, End: found.end}), found.message)
	}
	for node := range pass.File.Escaped() {
		for _, found := range find(node.Text) {
			report(node.Part(found.start, found.end), found.message)
		}
	}
}
