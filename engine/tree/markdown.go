package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

type markdownReader struct {
	file    *File
	base    int             // of the parsed text in the file
	section *Node           // the innermost open section, or the root
	closers map[string]bool // the tags that are closed somewhere; any other is just text
	tags    int             // how many are open
}

func (f *File) readMarkdown() {
	root := f.node(Document, f.trim(Range{0, len(f.Text)}))
	reader := &markdownReader{file: f, section: root}
	body := 0
	if block, ok := findFrontmatter(f.Text); ok {
		reader.read(Range{0, block.whole.Start})
		frontmatter := f.readFrontmatter(block)
		if frontmatter == nil {
			return
		}
		root.add(frontmatter)
		f.Frontmatter, reader.section, body = frontmatter, root, block.whole.End
	}
	if reader.read(Range{body, len(f.Text)}) {
		stretch(root)
		f.Root = root
	} else {
		f.Frontmatter = nil
	}
}

// stretch makes each node's range reach the end of its last child.
func stretch(node *Node) {
	for _, child := range node.Children {
		if child.Kind >= Document {
			stretch(child)
		}
		node.Range.End = max(node.Range.End, child.Range.End)
	}
}

func (r *markdownReader) read(within Range) bool {
	if within.Start == within.End {
		return true
	}
	document, limit := parseBlocks(r.file.Text[within.Start:within.End])
	if r.base = within.Start; limit.exceeded {
		r.file.failDepth(r.base + limit.offset)
		if limit.containers > maxContainers {
			r.file.Fault.Message = "the file has more than 300,000 lists and quotes; flatten it"
		}
		return false
	}
	r.closers = map[string]bool{}
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if markup, ok := block.(*ast.HTMLBlock); ok {
			if name, closing := cutTag(r.source(r.span(markup.Value.Segments()))); closing {
				r.closers[name] = true
			}
		}
	}
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *ast.Heading:
			r.openHeading(block)
		case *ast.HTMLBlock:
			if !r.tag(block) {
				r.block(r.section, block)
			}
		default:
			r.block(r.section, block)
		}
	}
	return true
}

func (r *markdownReader) source(at Range) string { return r.file.Text[at.Start:at.End] }

func (r *markdownReader) span(lines []text.Segment) Range {
	return r.file.trim(Range{r.base + lines[0].Start, r.base + lines[len(lines)-1].Stop})
}

func (r *markdownReader) start(block ast.Node) int {
	return r.file.Clamp(Range{Start: r.base + block.Pos()}).Start
}

func (r *markdownReader) restOfLine(start int) Range {
	line, _, _ := strings.Cut(r.file.Text[start:], "\n")
	return r.file.trim(Range{start, start + len(line)})
}

func (r *markdownReader) heading(block *ast.Heading) *Node {
	node := r.file.node(Section, r.restOfLine(r.start(block)))
	node.Level, node.KeyRange = uint8(block.Level), Range{node.Range.End, node.Range.End}
	if lines := block.Source(); len(lines) > 0 {
		node.KeyRange = r.span(lines)
		node.Range = Range{min(node.Range.Start, node.KeyRange.Start), max(node.Range.End, node.KeyRange.End)}
	}
	node.Key, node.TextRange = r.source(node.KeyRange), Range{node.Range.End, node.Range.End}
	return node
}

func (r *markdownReader) openHeading(block *ast.Heading) {
	// Lines above a rule are a heading to CommonMark, but "Owner: x" over --- was not meant as one.
	if lines := block.Source(); block.HeadingKind == ast.HeadingKindSetext && block.Level == 2 &&
		(len(lines) > 1 || hasValue(r.source(r.span(lines)))) {
		r.paragraph(r.section, lines)
		return
	}
	node := r.heading(block)
	for r.section.Level >= node.Level {
		r.section = r.section.Parent
	}
	r.section.add(node)
	r.section = node
}

// tag opens or closes a section, and reports whether the block was such a tag.
func (r *markdownReader) tag(block *ast.HTMLBlock) bool {
	at := r.span(block.Value.Segments())
	name, closing := cutTag(r.source(at))
	if !r.closers[name] {
		return false
	}
	if !closing {
		const maxOpenTags = MaxDepth / 7 // each may hold six levels of heading
		if r.tags == maxOpenTags {
			return false
		}
		node := r.file.node(Section, at)
		node.Key, node.KeyRange = name, Range{at.Start + 1, at.Start + 1 + len(name)}
		r.section.add(node)
		r.section = node
		r.tags++
		return true
	}
	closed := 0
	for open := r.section; open.Parent != nil; open = open.Parent {
		if open.Level > 0 {
			continue
		}
		if closed++; open.Key == name {
			open.Range.End, r.section = at.End, open.Parent
			r.tags -= closed
			break
		}
	}
	return true
}

func (r *markdownReader) block(parent *Node, block ast.Node) {
	switch block := block.(type) {
	case *ast.Paragraph:
		r.paragraph(parent, block.Source())
	case *ast.Heading:
		parent.add(r.heading(block))
	case *ast.List:
		holder := introducer(parent)
		for item := block.FirstChild(); item != nil; item = item.NextSibling() {
			r.item(holder, item)
		}
	case *ast.Blockquote:
		start := r.start(block)
		quote := r.file.node(Quote, r.file.Clamp(Range{start, start + 1}))
		introducer(parent).add(quote)
		r.children(quote, block.FirstChild())
	case *ast.CodeBlock:
		introducer(parent).add(r.code(block))
	case *ast.HTMLBlock:
		at := r.span(block.Value.Segments())
		if block.HTMLBlockKind != ast.HTMLBlockKind2 {
			r.paragraph(parent, block.Value.Segments())
			return
		}
		comment := r.file.node(Comment, at)
		comment.Text, comment.TextRange = r.source(at), at
		introducer(parent).add(comment)
	}
}

func (r *markdownReader) children(parent *Node, first ast.Node) {
	for block := first; block != nil; block = block.NextSibling() {
		r.block(parent, block)
	}
}

// introducer returns the node that the next block belongs to: a label that
// stands alone, such as "Blockers:", holds the list or code that follows it.
func introducer(parent *Node) *Node {
	if count := len(parent.Children); count > 0 {
		if last := parent.Children[count-1]; last.Kind == Paragraph && last.Key != "" && last.Text == "" {
			return last
		}
	}
	return parent
}

func (r *markdownReader) item(parent *Node, block ast.Node) {
	start := r.start(block)
	item := r.file.node(Item, r.file.Clamp(Range{start, start + 1}))
	item.TextRange = Range{item.Range.End, item.Range.End}
	parent.add(item)
	rest := block.FirstChild()
	if first, ok := rest.(*ast.Paragraph); ok && len(first.Source()) > 0 {
		lines := r.lines(first.Source())
		item.Box, lines[0] = r.file.cutBox(lines[0])
		r.file.statements(item, item, lines)
		rest = rest.NextSibling()
	}
	r.children(item, rest)
}

func (f *File) cutBox(line Range) (Box, Range) {
	content := f.Text[line.Start:line.End]
	mark, after, closed := strings.Cut(content[:min(len(content), 8)], "]")
	if next, _ := utf8.DecodeRuneInString(after); !closed || after != "" && !unicode.IsSpace(next) {
		return NoBox, line
	}
	rest := f.trim(Range{line.Start + len(mark) + 1, line.End})
	switch mark {
	case "[x", "[X":
		return Checked, rest
	case "[ ", "[\u00A0", "[~", "[/":
		return Unchecked, rest
	}
	return NoBox, line
}

func (r *markdownReader) lines(segments []text.Segment) []Range {
	lines := make([]Range, len(segments))
	for i := range segments {
		lines[i] = r.span(segments[i : i+1])
	}
	return lines
}

func (r *markdownReader) paragraph(parent *Node, segments []text.Segment) {
	r.file.statements(parent, nil, r.lines(segments))
}

func (r *markdownReader) code(block *ast.CodeBlock) *Node {
	opening := r.restOfLine(r.start(block))
	node := r.file.node(Code, opening)
	node.TextRange = Range{opening.End, opening.End}
	end := opening.End
	if lines := block.Value.Segments(); len(lines) > 0 {
		node.TextRange = r.span(lines)
		end = max(r.base+lines[len(lines)-1].Stop-1, node.TextRange.End)
		node.Range = Range{min(opening.Start, node.TextRange.Start), max(opening.End, node.TextRange.End)}
	}
	node.Text = r.source(node.TextRange)
	if block.CodeBlockKind != ast.CodeBlockKindFenced || opening.End-opening.Start < 3 {
		return node
	}
	_, after, _ := strings.Cut(r.file.Text[end:], "\n")
	next := r.restOfLine(len(r.file.Text) - len(after))
	if strings.HasPrefix(strings.TrimLeft(r.source(next), "> \t"), r.source(opening)[:3]) {
		node.Range.End = next.End
	} else {
		node.Unclosed = true
	}
	return node
}
