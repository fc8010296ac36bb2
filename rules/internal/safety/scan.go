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
// It shows find the secrets too, so a hit's message must never quote the text.
func scan(pass *engine.Pass, find func(text string) []hit) {
	// A line is reported once. JSON may be all one line, so there each place is.
	lines, ends := map[int]bool{}, map[int]bool{}
	report := func(at tree.Range, message string) {
		node := pass.File.At(at)
		line, end := pass.File.Line(node.Range.Start).Start, node.Range.End
		if !lines[line] || pass.File.Syntax == tree.JSON && !ends[end] {
			lines[line], ends[end] = true, true
			pass.Report(node, "%s", message)
		}
	}
	file := asWritten(pass.Document)
	for _, found := range find(file.Text) {
		report(tree.Range{Start: found.start, End: found.end}, found.message)
	}
	for node := range file.Escaped() {
		for _, found := range find(node.Text) {
			report(node.Part(found.start, found.end).Range, found.message)
		}
	}
}

// asWritten returns the file with nothing starred out, as an agent that opens it would read it. Its ranges are the document's.
func asWritten(document *engine.Document) *tree.File {
	file := document.File
	if !file.Masked(tree.Range{End: len(file.Text)}) {
		return file
	}
	return tree.Parse(document.Path, file.Apply())
}
