package tree

import (
	"slices"
	"strings"
)

// tomlMark opens and closes frontmatter in TOML.
const tomlMark = "+++"

// frontmatter is where a Markdown file's leading YAML or TOML lies.
type frontmatter struct {
	whole, content Range
	closed         bool
	toml           bool
}

// findFrontmatter allows blank lines above the block, and even a title or a
// comment if the block can be nothing but YAML.
func (f *File) findFrontmatter(within Range) (frontmatter, bool) {
	const maxLinesAbove = 2
	text := f.Text[:within.End]
	offset, above := within.Start, 0
	for line := range strings.Lines(text[offset:]) {
		content := strings.TrimRight(line, " \t\n")
		switch {
		case content == tomlMark && above == 0:
			block := delimit(text, offset, offset+len(line), tomlMark)
			block.toml = true
			return block, strings.Contains(text[block.content.Start:block.content.End], "=")
		case content == "---":
			block := delimit(text, offset, offset+len(line), "---", "...")
			yaml := text[block.content.Start:block.content.End]
			if above > 0 {
				return block, block.closed && onlyYAMLKeys(yaml)
			}
			return block, looksLikeFrontmatter(yaml, block.closed)
		case content != "":
			above++
			opensFence := strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")
			if above > maxLinesAbove || opensFence {
				return frontmatter{}, false
			}
		}
		offset += len(line)
	}
	return frontmatter{}, false
}

// delimit finds the end of a block. One that is never closed ends at its first blank line or heading.
func delimit(text string, start, content int, closers ...string) frontmatter {
	offset, body := content, -1
	for line := range strings.Lines(text[content:]) {
		trimmed := strings.TrimRight(line, " \t\n")
		if slices.Contains(closers, trimmed) {
			return frontmatter{whole: Range{start, offset + len(trimmed)}, content: Range{content, offset}, closed: true}
		}
		if body < 0 && (trimmed == "" || strings.HasPrefix(trimmed, "#")) {
			body = offset
		}
		offset += len(line)
	}
	if body < 0 {
		body = len(text)
	}
	return frontmatter{whole: Range{start, body}, content: Range{content, body}}
}

// looksLikeFrontmatter tells YAML, even broken, from prose between two horizontal rules.
func looksLikeFrontmatter(yaml string, closed bool) bool {
	if strings.TrimSpace(yaml) == "" {
		return closed
	}
	opensLikeProse := yaml[0] == '\n' || yaml[0] == '#' || yaml[0] == '*'
	if opensLikeProse {
		return opensWithLowerKey(yaml)
	}
	for line := range strings.Lines(yaml) {
		line = strings.TrimSpace(line)
		_, _, hasKey := cutYAMLKey(line)
		if hasKey || strings.HasPrefix(line, "{") {
			return true
		}
	}
	return false
}

// opensWithLowerKey judges the first line that is neither blank nor a comment. Data has "status: done" where prose has "Status: done".
func opensWithLowerKey(yaml string) bool {
	for line := range strings.Lines(yaml) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, _, hasKey := cutYAMLKey(line)
		return hasKey && isLowerASCII(key[0])
	}
	return false
}

// readFrontmatter returns nil for content past the limits.
func (f *File) readFrontmatter(block frontmatter) *Node {
	mark, read := "---", f.readYAML
	if block.toml {
		mark, read = tomlMark, f.readTOML
	}
	if !block.closed {
		f.fail(Range{block.whole.Start, block.whole.Start + len(mark)}, "the frontmatter is never closed; end it with a line of "+mark)
	}
	node := read(block.content)
	if node == nil {
		return nil
	}
	if node.Kind != Object {
		f.fail(f.firstLine(node.Range), "the frontmatter is not a list of keys; write each line as key: value")
		node = f.node(Object, block.whole)
	}
	if f.Fault != nil && !block.closed {
		f.Fault.OnlyColons = false
	}
	node.Range, node.Unclosed = block.whole, !block.closed
	return node
}
