package tree

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// maxContainers keeps a file of nothing but nested bullets from exhausting memory.
const maxContainers = 300_000

// blockParser parses block structure only: the tree keeps inline markup as text.
// HTML blocks are left out too, as they would hide the Markdown inside a <tag>.
var blockParser = sync.OnceValue(func() parser.Parser {
	var parsers []util.PrioritizedValue[parser.BlockParser]
	for rank, each := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
		bounded{parser.NewListParser()}, parser.NewListItemParser(), parser.NewCodeBlockParser(),
		parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		bounded{parser.NewBlockquoteParser()}, markupParser{}, parser.NewParagraphParser(),
	} {
		parsers = append(parsers, util.Prioritized(each, rank))
	}
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(parsers...),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](lineHider{}, 0)))
})

var nestingKey = parser.NewContextKey()

func parseBlocks(source string) (ast.Node, *nesting) {
	// Text from a web page has no-break spaces after its markers, and Chinese or Japanese text has wide ones.
	for _, space := range [...]string{"\u00A0", "\u3000"} {
		if !strings.Contains(source, space) {
			continue
		}
		for _, marker := range [...]string{"#", "-", "*", "+", ".", ")"} {
			source = strings.ReplaceAll(source, marker+space, marker+strings.Repeat(" ", len(space)))
		}
	}
	limit, context := &nesting{}, parser.NewContext()
	context.Set(nestingKey, limit)
	return blockParser().ParseStringSource(source, parser.WithContext(context)), limit
}

// lineHider keeps goldmark from searching a paragraph for inline markup, which nothing here reads and which has no switch.
// It cuts the list of lines to no length, and leaves them in its capacity, where [linesOf] finds them.
type lineHider struct{}

func (lineHider) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	// An underline is about to make a heading of the lines.
	next, _ := reader.PeekLine()
	if underline := bytes.TrimSpace(next); len(underline) > 0 && len(bytes.TrimLeft(underline, "=-")) == 0 {
		return
	}
	lines := paragraph.Source()
	paragraph.SetSource(lines[:0:len(lines)])
}

func linesOf(paragraph *ast.Paragraph) []text.Segment {
	lines := paragraph.Source()
	if len(lines) == 0 {
		return lines[:cap(lines)]
	}
	return lines
}

// nesting records where a parse first passed a limit.
type nesting struct {
	containers int
	exceeded   bool
	offset     int
}

// bounded stops a container from opening past the limits, before the nesting has cost anything.
type bounded struct{ parser.BlockParser }

func (b bounded) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	limit := context.Get(nestingKey).(*nesting)
	if limit.exceeded {
		return nil, parser.NoChildren
	}
	_, position := reader.Position()
	node, state := b.BlockParser.Open(parent, reader, context)
	if node == nil {
		return nil, state
	}
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		if above.Kind() != ast.KindList {
			depth++
		}
	}
	limit.containers++
	if depth > maxDepth || limit.containers > maxContainers {
		limit.exceeded, limit.offset = true, position.Start
	}
	return node, state
}

// markupParser reads an HTML comment, or a line that opens or closes a tag such as <next_action>.
type markupParser struct{}

func (markupParser) Trigger() []byte { return []byte{'<'} }

func (markupParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	content := bytes.TrimSpace(line)
	kind := ast.HTMLBlockKind7
	if bytes.HasPrefix(content, []byte("<!--")) {
		kind = ast.HTMLBlockKind2
		if _, after, closed := bytes.Cut(content, []byte("-->")); closed && len(after) > 0 {
			return nil, parser.NoChildren // text follows, which must not be hidden
		}
	} else if name, _ := cutTag(string(content)); name == "" || context.BlockOffset() < 0 {
		return nil, parser.NoChildren
	}
	node := ast.NewHTMLBlock(kind)
	node.Value.AppendSegment(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (markupParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*ast.HTMLBlock)
	lines := block.Value.Segments()
	if block.HTMLBlockKind != ast.HTMLBlockKind2 || bytes.Contains(lines[len(lines)-1].Bytes(reader.Source()), []byte("-->")) {
		return parser.Close
	}
	_, segment := reader.PeekLine()
	block.Value.AppendSegment(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (markupParser) Close(ast.Node, text.Reader, parser.Context) {}
func (markupParser) CanInterruptParagraph() bool                 { return true }
func (markupParser) CanAcceptIndentedLine() bool                 { return false }

// cutTag reads a line that is one tag and nothing else.
func cutTag(line string) (name string, closing bool) {
	inner, ok := strings.CutSuffix(strings.TrimPrefix(line, "<"), ">")
	inner, closing = strings.CutPrefix(inner, "/")
	name, attributes, _ := strings.Cut(inner, " ")
	if !ok || !isTagName(name) {
		return "", false
	}
	if attributes != "" && !areAttributes(attributes) {
		return "", false
	}
	return name, closing
}

// areAttributes tells the rest of <step id="1"> from that of a slot such as <your name here>.
func areAttributes(text string) bool {
	return strings.Contains(text, "=") && !strings.ContainsAny(text, "<>")
}

func isTagName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == ""
}
