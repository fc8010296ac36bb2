package tree

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

type markdownReader struct {
	file    *File
	view    *view           // what is being parsed
	section *Node           // the innermost open section, or the root
	closers map[string]bool // the tags that are closed somewhere; any other is just text
	tags    []openTag       // outermost first
}

type openTag struct {
	name    string
	section *Node
}

// readMarkdown reads a file that is not named as data. If it is only an envelope, the handoff in it is read instead.
func (f *File) readMarkdown() {
	within := Range{0, len(f.Text)}
	lines := f.splitLines(within)
	// There may be a fence within <details>.
	for range 2 {
		if _, hasFrontmatter := f.findFrontmatter(within); hasFrontmatter || f.Syntax != Markdown {
			break
		}
		inner, found := f.findEnvelope(lines)
		if !found {
			break
		}
		within, f.Syntax, lines = inner.content, inner.syntax, linesIn(lines, inner.content)
	}
	if f.Syntax == Markdown {
		f.readDocument(within, lines)
	} else {
		f.readData(within)
	}
}

func (f *File) readDocument(within Range, lines []line) {
	root := f.node(Document, f.trim(within))
	reader := &markdownReader{file: f, section: root}
	if block, ok := f.findFrontmatter(within); ok {
		reader.read(Range{within.Start, block.whole.Start}, lines)
		frontmatter := f.readFrontmatter(block)
		if frontmatter == nil {
			return
		}
		root.add(frontmatter)
		f.Frontmatter, reader.section, reader.tags = frontmatter, root, nil
		within.Start = block.whole.End
	}
	if reader.read(within, lines) {
		stretch(root)
		f.Root = root
	} else {
		f.Frontmatter = nil
	}
}

// stretch makes each node's range reach the end of its last child.
func stretch(node *Node) {
	for _, child := range node.Children {
		if child.Kind >= Document || node.Kind < Document {
			stretch(child)
		}
		node.Range.End = max(node.Range.End, child.Range.End)
	}
}

func (r *markdownReader) read(within Range, lines []line) bool {
	if within.Start == within.End {
		return true
	}
	r.view, r.file.notation = r.file.convert(within, linesIn(lines, within))
	document, limit := parseBlocks(r.view.text)
	if limit.exceeded {
		r.file.failDepth(r.view.real(limit.offset))
		if limit.containers > maxContainers {
			r.file.Fault.Message = "the file has more than 300,000 lists and quotes; flatten it"
		}
		return false
	}
	r.closers = map[string]bool{}
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if markup, ok := block.(*ast.HTMLBlock); ok {
			if name, closing := r.cutTag(markup); closing {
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
	return r.file.trim(Range{r.view.real(lines[0].Start), r.view.real(lines[len(lines)-1].Stop)})
}

func (r *markdownReader) start(block ast.Node) int {
	return r.file.Clamp(Range{Start: r.view.real(block.Pos())}).Start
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
	if title, converted := r.view.titles[node.Range.Start]; converted {
		node.KeyRange, node.Range.End = title, max(node.Range.End, title.End)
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

func (r *markdownReader) cutTag(block *ast.HTMLBlock) (name string, closing bool) {
	first := block.Value.Segments()[0]
	return cutTag(strings.TrimSpace(r.view.text[first.Start:first.Stop]))
}

// tag opens or closes a section, and reports whether the block was such a tag.
func (r *markdownReader) tag(block *ast.HTMLBlock) bool {
	const maxOpenTags = maxDepth / 7 // each may hold six levels of heading
	at := r.span(block.Value.Segments())
	name, closing := r.cutTag(block)
	title, titled := r.view.titles[at.Start]
	if closing {
		r.closeTag(name, at)
		return true
	}
	if !r.closers[name] && !titled || len(r.tags) == maxOpenTags {
		return false
	}
	if !titled {
		title = Range{at.Start + 1, at.Start + 1 + len(name)}
	}
	node := r.file.node(Section, at)
	node.Key, node.KeyRange = r.source(title), title
	r.section.add(node)
	r.section = node
	r.tags = append(r.tags, openTag{name, node})
	return true
}

func (r *markdownReader) closeTag(name string, at Range) {
	for i, open := range slices.Backward(r.tags) {
		if open.name == name {
			open.section.Range.End = at.End
			r.section, r.tags = open.section.Parent, r.tags[:i]
			return
		}
	}
}

func (r *markdownReader) block(parent *Node, block ast.Node) {
	switch block := block.(type) {
	case *ast.Paragraph:
		r.paragraph(parent, linesOf(block))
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
	if first, ok := rest.(*ast.Paragraph); ok && len(linesOf(first)) > 0 {
		lines := r.lines(linesOf(first))
		item.Box, lines[0] = r.file.cutBox(lines[0])
		r.file.statements(item, item, lines)
		rest = rest.NextSibling()
	}
	r.children(item, rest)
}

// lines returns the ranges of a paragraph's lines.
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
	end := block.Pos() // in the view, on the last line of the code
	if lines := block.Value.Segments(); len(lines) > 0 {
		node.TextRange = r.span(lines)
		end = lines[len(lines)-1].Stop - 1
		node.Range = Range{min(opening.Start, node.TextRange.Start), max(opening.End, node.TextRange.End)}
	}
	node.Text = r.source(node.TextRange)
	if block.CodeBlockKind != ast.CodeBlockKindFenced || opening.End-opening.Start < 3 {
		return node
	}
	_, after, _ := strings.Cut(r.view.text[end:], "\n")
	next, _, _ := strings.Cut(after, "\n")
	fence := strings.TrimLeft(r.view.text[block.Pos():], " \t")
	if strings.HasPrefix(strings.TrimLeft(next, "> \t"), fence[:min(len(fence), 3)]) {
		node.Range.End = r.restOfLine(r.view.real(len(r.view.text) - len(after))).End
	} else {
		node.Unclosed = true
	}
	return node
}
