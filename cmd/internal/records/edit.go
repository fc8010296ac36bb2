package records

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// field is a frontmatter key and its value, or a section's title and its Markdown.
type field struct{ name, text string }

// sectionWriter puts a text into a section that is there already.
type sectionWriter func(file *tree.File, section *tree.Node, text string) []tree.Edit

func editsFor(file *tree.File, keys, sections []field, write sectionWriter) (edits []tree.Edit, err error) {
	if file.Frontmatter == nil {
		return nil, errors.New("it has no frontmatter")
	}
	if strings.HasPrefix(file.Frontmatter.Raw(), "+++") {
		return nil, errors.New("its frontmatter is TOML; write it in YAML, between lines of ---")
	}
	for _, key := range keys {
		edits = append(edits, setKey(file, key))
	}
	for node := range file.Root.All() {
		if node.Unclosed && len(sections) > 0 {
			return nil, fmt.Errorf("the code fence on line %d is never closed, and hides the sections below it; close it",
				file.Position(node.Range.Start).Line)
		}
	}
	// A section that is added at the end comes after any edit of the one that was last.
	var added []tree.Edit
	for _, section := range sections {
		if node := handoff.RecordSection(file, section.name); node != nil {
			edits = append(edits, write(file, node, section.text)...)
		} else {
			added = append(added, insertAt(file.Line(file.Root.Range.End).End, "\n\n## "+section.name+"\n\n"+section.text))
		}
	}
	return append(edits, added...), nil
}

func insertAt(offset int, text string) tree.Edit {
	return tree.Edit{Range: tree.Range{Start: offset, End: offset}, Text: text}
}

// setKey replaces just the value, in the quotes that it has, or adds a line below "updated".
func setKey(file *tree.File, key field) tree.Edit {
	node, value := file.Frontmatter.Get(key.name), yamlScalar(key.text)
	switch {
	case node == nil:
		line := file.Line(file.Frontmatter.Range.Start)
		indent := ""
		if above := file.Frontmatter.Get("updated"); above != nil {
			start := file.Line(above.KeyRange.Start).Start
			line, indent = file.Line(max(above.Range.End, above.KeyRange.End)), file.Text[start:above.KeyRange.Start]
		}
		return insertAt(line.End, "\n"+indent+key.name+": "+value)
	case node.Kind == tree.Null && !slices.Contains([]string{"~", "null", "Null", "NULL"}, node.Raw()):
		return insertAt(node.KeyRange.End+strings.IndexByte(file.Text[node.KeyRange.End:], ':')+1, " "+value)
	case node.Kind == tree.String && value == key.text && file.Text[node.TextRange.Start:node.TextRange.End] == node.Text:
		return tree.Edit{Range: node.TextRange, Text: value}
	}
	return tree.Edit{Range: node.Range, Text: value}
}

// ownText returns the pieces of a section's text, without its comments and subsections.
func ownText(file *tree.File, section *tree.Node) (pieces []tree.Range) {
	start := headingEnd(file, section)
	take := func(end int) {
		old := file.Text[start:max(start, end)]
		if content := strings.TrimSpace(old); content != "" {
			from := file.Line(start + strings.Index(old, content)).Start
			pieces = append(pieces, tree.Range{Start: max(from, start), End: start + len(strings.TrimRight(old, " \t\n"))})
		}
	}
	end := start
	for _, block := range section.Children {
		if block.Kind == tree.Section {
			break
		}
		for node := range block.All() {
			if node.Kind == tree.Comment {
				take(file.Line(node.Range.Start).Start)
				start = node.Range.End
			}
		}
		end = blockEnd(file, block)
	}
	take(end)
	return pieces
}

// setSection replaces a section's own text. Paragraphs at its end that the new text ends with too are left untouched.
func setSection(file *tree.File, section *tree.Node, text string) (edits []tree.Edit) {
	pieces := ownText(file, section)
	if len(pieces) == 0 {
		return extendSection(file, section, text)
	}
	var stays bool
	for _, piece := range slices.Backward(pieces[1:]) {
		text, stays = strings.CutSuffix(text, "\n\n"+file.Text[piece.Start:piece.End])
		if !stays {
			edits = append(edits, tree.Edit{Range: piece})
		}
	}
	first := pieces[0]
	old := file.Text[first.Start:first.End]
	if opening, rest := cutParagraph(old); rest != "" && strings.HasSuffix(text, "\n\n"+rest) {
		text, first.End = strings.TrimSuffix(text, "\n\n"+rest), first.Start+len(opening)
	}
	return append(edits, tree.Edit{Range: first, Text: text})
}

// extendSection adds to a section's own text, above its subsections.
func extendSection(file *tree.File, section *tree.Node, text string) []tree.Edit {
	end := headingEnd(file, section)
	for _, block := range section.Children {
		if block.Kind == tree.Section {
			break
		}
		end = blockEnd(file, block)
	}
	return []tree.Edit{insertAt(file.Line(end).End, "\n\n"+text)}
}

// blockEnd returns the end of a block's last line.
func blockEnd(file *tree.File, block *tree.Node) int {
	return file.Line(len(strings.TrimRight(file.Text[:block.Range.End], "\n"))).End
}

// headingEnd counts the line of dashes under a heading as part of it.
func headingEnd(file *tree.File, section *tree.Node) int {
	end := file.Line(section.KeyRange.End).End
	below := file.Line(end + 1)
	underline := strings.TrimSpace(file.Text[below.Start:below.End])
	if !strings.HasPrefix(section.Raw(), "#") && underline != "" && !strings.ContainsFunc(underline, unicode.IsLetter) {
		return below.End
	}
	return end
}

// readsBack makes sure that the changed record says what was meant, and that its other keys and its outline
// are as they were. YAML has ways, such as anchors and flow style, to make an edit mean something else.
func readsBack(old, changed []byte, keys, sections []field) error {
	before, after := tree.Parse("record.md", old), tree.Parse("record.md", changed)
	wanted, found := valuesOf(before), valuesOf(after)
	for _, key := range keys {
		wanted[key.name] = key.text
	}
	if after.Fault != nil || !maps.Equal(wanted, found) {
		return errors.New("its frontmatter is written in a way that cannot be edited safely")
	}
	outline := outlineOf(before)
	for _, section := range sections {
		if handoff.RecordSection(before, section.name) == nil {
			outline = append(outline, section.name)
		}
	}
	if !slices.Equal(outline, outlineOf(after)) {
		return errors.New("the new text would change its outline")
	}
	return nil
}

func valuesOf(file *tree.File) map[string]string {
	values := map[string]string{}
	if file.Frontmatter != nil {
		for _, member := range file.Frontmatter.Children {
			var text strings.Builder
			for node := range member.All() {
				text.WriteString(node.Text)
			}
			values[member.Key] = text.String()
		}
	}
	return values
}

func outlineOf(file *tree.File) (titles []string) {
	for node := range file.Root.All() {
		if node.Kind == tree.Section {
			titles = append(titles, node.Key)
		}
	}
	return titles
}
