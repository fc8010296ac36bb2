package tree

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// explain turns the library's error into a fault, with a fix where quotes are all that is missing.
func (r *yamlReader) explain(err error) {
	at, cause := r.locate(err)
	file := r.file
	file.Fault = nil
	line := file.Line(at)
	place := Range{at, line.End}
	value, breaks := colonInValue(file.Text, line)
	switch {
	case strings.Contains(cause, "max depth"):
		r.refuseDepth(at)
	case strings.Contains(cause, "anchor"): // the library would quote the name
		file.fail(place, "invalid YAML: a value that starts with * or & reads as an alias or anchor; put it in quotes")
	case strings.Contains(cause, "mapping values") && breaks:
		file.fail(value, "invalid YAML: a colon breaks this unquoted value; put the value in quotes")
		file.Fault.Edits = file.Quote(value)
	case strings.HasPrefix(strings.TrimLeft(file.Text[line.Start:line.End], " "), "\t"):
		file.fail(place, "invalid YAML: this line is indented with a tab; use spaces")
	default:
		file.fail(place, "invalid YAML: "+cause+"; check the indentation, and quote values that hold punctuation")
	}
}

// locate returns the offset and the cause of the library's error. What is never finished, such as a quote, is blamed where it starts.
func (r *yamlReader) locate(err error) (at int, cause string) {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return r.source.within.Start, "it cannot be parsed"
	}
	mark := load.Mark
	unfinished := strings.Contains(load.Message, "end of stream") || strings.Contains(load.Message, "could not find")
	if unfinished && load.ContextMark.Line > 0 {
		mark = load.ContextMark
	}
	return r.source.offset(mark.Line, mark.Column), load.Message
}

// colonInValue finds the value in a line like "next: fix: retry loop", unless
// a comment or a continuation line leaves its end in doubt.
func colonInValue(text string, line Range) (Range, bool) {
	content := strings.TrimRight(text[line.Start:line.End], " \t")
	member := strings.TrimLeft(content, " -")
	_, value, ok := cutYAMLKey(member)
	if !ok || value == "" || strings.ContainsRune(`"'[{&*!|>`, rune(value[0])) {
		return Range{}, false
	}
	next := strings.TrimLeft(text[line.End:], "\n")
	keyIndent := len(content) - len(member)
	nextIndent := len(next) - len(strings.TrimLeft(next, " "))
	endsInDoubt := nextIndent > keyIndent || strings.Contains(value, " # ")
	holdsColon := strings.Contains(value, ": ") || strings.HasSuffix(value, ":")
	end := line.Start + len(content)
	return Range{end - len(value), end}, holdsColon && !endsInDoubt
}

// cutYAMLKey splits a line such as "next step: deploy". It takes only a key that reads like a name.
func cutYAMLKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.Trim(key, `"'`)
	touchesColon := value != "" && value[0] > ' ' // as in a URL
	if !ok || touchesColon || !isKeyName(key) {
		return "", "", false
	}
	return strings.TrimSpace(key), strings.TrimSpace(value), true
}

func isKeyName(key string) bool {
	for i, r := range key {
		if unicode.IsLetter(r) || r == '_' {
			continue
		}
		mayFollow := unicode.IsDigit(r) || strings.ContainsRune("-. ", r)
		if i == 0 || !mayFollow {
			return false
		}
	}
	return key != ""
}

// recoverMembers reads broken YAML one top-level key at a time, so that one bad value loses no other.
func (r *yamlReader) recoverMembers(within Range) *Node {
	const maxParses = 200
	root, seen := r.file.node(Object, within), map[string]bool{}
	for i, chunk := range topLevelChunks(r.file.Text, within) {
		var member *Node
		if i < maxParses && !r.refused {
			member = r.soleMember(chunk)
		}
		if member == nil {
			member = r.file.memberAsText(chunk)
		}
		if !seen[member.Key] {
			seen[member.Key] = true
			root.add(member)
		}
	}
	return root
}

// lacksOnlyQuotes reports whether YAML is sound without the top-level values that hold a colon, and has the recovered members then.
func (f *File) lacksOnlyQuotes(within Range, recovered *Node) bool {
	source := f.Text[within.Start:within.End]
	var mended strings.Builder
	from := 0
	for _, chunk := range topLevelChunks(source, Range{0, len(source)}) {
		first, _, _ := strings.Cut(source[chunk.Start:chunk.End], "\n")
		if value, breaks := colonInValue(source, Range{chunk.Start, chunk.Start + len(first)}); breaks {
			mended.WriteString(source[from:value.Start] + "text")
			from = value.End
		}
	}
	if from == 0 {
		return false
	}
	sound := Parse("mended.yaml", []byte(mended.String()+source[from:]))
	isSame := func(a, b *Node) bool { return a.Key == b.Key && a.Kind == b.Kind }
	return sound.Fault == nil && slices.EqualFunc(sound.Root.Children, recovered.Children, isSame)
}

// soleMember returns nil unless the chunk is valid YAML with one member.
func (r *yamlReader) soleMember(chunk Range) *Node {
	documents, _ := r.documents(chunk) // the file has its fault already
	if len(documents) != 1 || len(documents[0].Children) != 1 {
		return nil
	}
	return documents[0].Children[0]
}

// topLevelChunks returns a range for each unindented key, with the lines below it.
func topLevelChunks(text string, within Range) []Range {
	var chunks []Range
	offset := within.Start
	for line := range strings.Lines(text[within.Start:within.End]) {
		if _, _, ok := cutYAMLKey(line); ok {
			chunks = append(chunks, Range{offset, offset})
		}
		offset += len(line)
		isContent := !strings.HasPrefix(line, "---") && line[0] != '#'
		if isContent && len(chunks) > 0 {
			chunks[len(chunks)-1].End = offset
		}
	}
	return chunks
}

func (f *File) memberAsText(chunk Range) *Node {
	source := f.Text[chunk.Start:chunk.End]
	colon := chunk.Start + strings.IndexByte(source, ':')
	value := f.trim(Range{colon + 1, chunk.End})
	node := f.node(String, value)
	node.Key, _, _ = cutYAMLKey(source)
	node.KeyRange, node.Text, node.TextRange = Range{chunk.Start, colon}, node.Raw(), value
	return node
}
