package dialect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// headLine is one of a file's first lines that is not blank.
type headLine struct {
	start       int
	raw, text   string // with and without its margins
	afterABlank bool
}

func (l headLine) indent() int { return strings.Index(l.raw, l.text) }

func (l headLine) isCodeFence() bool {
	return strings.HasPrefix(l.text, "```") || strings.HasPrefix(l.text, "~~~")
}

// isRule reports a line that may have been meant as ---.
func (l headLine) isRule() bool {
	return strings.HasPrefix(l.text, "--") || strings.Trim(l.text, "-—–+=*_ ") == ""
}

// key returns what precedes the line's colon or equals sign, if that is one word, and the rest from there.
func (l headLine) key() (key, rest string) {
	at := strings.IndexAny(l.text, ":=：")
	if at < 0 {
		return "", ""
	}
	key = strings.Trim(l.text[:at], "-\"' \t")
	if strings.ContainsAny(key, " *") {
		return "", ""
	}
	return key, l.text[at:]
}

func headLines(text string) (lines []headLine) {
	const reach = 60
	isMargin := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	start, blank := 0, false
	for raw := range strings.Lines(text) {
		content := strings.TrimFunc(raw, isMargin)
		if content != "" {
			lines = append(lines, headLine{start, strings.TrimRight(raw, " \t\n"), content, blank})
			if len(lines) == reach {
				break
			}
		}
		start, blank = start+len(raw), content == ""
	}
	return lines
}

// keyBlock is a run of lines that read like YAML.
type keyBlock struct {
	keys                   []headLine
	next, producer, closed bool
}

func keyBlockAt(lines []headLine) (block keyBlock) {
	for _, line := range lines {
		key, _ := line.key()
		nested := len(block.keys) > 0 && (line.indent() > block.keys[0].indent() || strings.HasPrefix(line.text, "- "))
		if key == "" && (line.isRule() || line.isCodeFence()) {
			block.closed = len(block.keys) > 0
			if block.closed {
				return block
			}
			continue
		}
		if nested {
			continue
		}
		if key != "" && !strings.HasPrefix(line.text, "- ") {
			block.keys = append(block.keys, line)
			block.next = block.next || strings.EqualFold(key, "next_agent")
			block.producer = block.producer || key == "producer"
		} else if line.afterABlank {
			return block
		}
	}
	return block
}

// mangledFrontmatter finds an opening block that holds a route but cannot be read as frontmatter,
// and says what to write. The less the block looks like frontmatter, the more of a route it must hold.
func mangledFrontmatter(file *tree.File) handoff.Value {
	const maxLinesAbove = 8
	front := file.Frontmatter
	if file.Syntax != tree.Markdown || file.Root == nil || front != nil && file.Fault == nil {
		return handoff.Value{}
	}
	if !namesRouteKey(file.Text) {
		return handoff.Value{}
	}
	lines := headLines(file.Text)
	fault := func(line headLine, advice string) handoff.Value {
		return handoff.Value{Text: advice, Node: file.At(tree.Range{Start: line.start, End: line.start + len(line.raw)})}
	}
	for i, line := range lines[:min(len(lines), maxLinesAbove+1)] {
		key, _ := line.key()
		if !line.isRule() && !line.isCodeFence() && (i > 0 || key == "") {
			continue
		}
		block := keyBlockAt(lines[i:])
		both := block.next && block.producer
		holdsRoute := both || i == 0 && (block.next || block.producer)
		switch {
		case line.isCodeFence() && i == 0 && block.next:
			return fault(line, "the frontmatter is in a code block, where the dispatcher does not see it; "+
				"remove the fence, and put the keys between two lines of ---")
		case line.isCodeFence():
			return handoff.Value{} // an example
		case !line.isRule():
			if both || block.next && block.closed {
				return fault(line, "the frontmatter is never opened; put its keys between two lines of ---")
			}
		case !holdsRoute:
			continue
		case line.raw != "---":
			return fault(line, "the frontmatter must open with a line of exactly ---; write three dashes, with nothing before or after them")
		default:
			if at := slices.IndexFunc(block.keys, lacksSeparator); at >= 0 {
				key, _ := block.keys[at].key()
				return fault(block.keys[at],
					`this line of the frontmatter is not YAML; write "`+key+`: value", with a colon and a space after each key`)
			}
			if front == nil {
				return fault(line, "the dispatcher does not see this as frontmatter; "+
					"start the file with a line of ---, then only lines of key: value, then another line of ---")
			}
		}
	}
	return handoff.Value{}
}

// namesRouteKey reports whether "producer" or "next_agent" stands anywhere, which spares most files a closer look.
func namesRouteKey(text string) bool {
	const agent = "agent"
	for part := range strings.SplitSeq(text, "_") {
		if strings.EqualFold(part[:min(len(part), len(agent))], agent) {
			return true
		}
	}
	return strings.Contains(text, "producer")
}

func lacksSeparator(line headLine) bool {
	_, rest := line.key()
	return rest != ":" && !strings.HasPrefix(rest, ": ") && !strings.HasPrefix(rest, ":\t")
}
