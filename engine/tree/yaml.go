package tree

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
)

// aliasBudget bounds what aliases may copy, counted in bytes of memory.
const (
	aliasBudget = 2 * MaxBytes
	nodeCost    = 128
)

type yamlReader struct {
	file    *File
	source  yamlSource
	anchors map[*yaml.Node]*Node // nil while the anchor's own value is being read
	copied  int
	refused bool
}

// readYAML reads a range of the file. After a syntax fault it returns what can
// be salvaged; it returns nil for content past the limits.
func (f *File) readYAML(within Range) *Node {
	reader := &yamlReader{file: f}
	documents, err := reader.documents(within)
	if err != nil && !reader.refused {
		reader.explain(err)
		documents = []*Node{reader.salvage(within)}
	}
	if reader.refused {
		return nil
	}
	f.Documents = len(documents)
	if len(documents) == 1 {
		return documents[0]
	}
	root := f.node(Object, within)
	for _, document := range documents {
		if document.Kind != Object {
			root.add(document)
			continue
		}
		for _, member := range document.Children {
			root.add(member)
		}
	}
	return root
}

func (r *yamlReader) documents(within Range) ([]*Node, error) {
	r.source = newYAMLSource(r.file.Text, within)
	loader, err := yaml.NewLoader(strings.NewReader(asVersion11(r.file.Text[within.Start:within.End])))
	if err != nil {
		return nil, err
	}
	var documents []*Node
	for !r.refused {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, content := range document.Content {
			if node := r.convert(content, 0); node.Kind != Null {
				documents = append(documents, node)
			}
		}
	}
	return documents, nil
}

// asVersion11 rewrites the directive %YAML 1.2, which the library refuses although it reads that
// version's syntax. A directive stands before a document's content, and nothing moves.
func asVersion11(text string) string {
	if !strings.Contains(text, "%YAML") {
		return text
	}
	var out strings.Builder
	inContent := false
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case strings.HasPrefix(line, "..."):
			inContent = false
		case !inContent && len(words) > 1 && words[0] == "%YAML" && words[1] == "1.2":
			line = strings.Replace(line, "1.2", "1.1", 1)
		case len(words) > 0 && line[0] != '%' && words[0][0] != '#':
			inContent = true
		}
		out.WriteString(line)
	}
	return out.String()
}

func (r *yamlReader) refuse(at Range, message string) {
	if !r.refused {
		r.refused, r.file.Fault = true, nil
		r.file.fail(at, message)
	}
}

func (r *yamlReader) convert(from *yaml.Node, depth int) *Node {
	start := r.source.offset(from.Line, from.Column)
	node := r.file.node(Null, Range{start, start})
	if from.Anchor != "" {
		if r.anchors == nil {
			r.anchors = map[*yaml.Node]*Node{}
		}
		r.anchors[from] = nil
		defer func() { r.anchors[from] = node }()
	}
	switch {
	case r.refused:
	case from.Kind == yaml.AliasNode:
		node.Range = r.file.Clamp(Range{start, start + 1 + len(from.Value)})
		if target := r.anchors[from.Alias]; target != nil {
			r.copyInto(node, target, depth)
		} else {
			r.refuse(node.Range, "this YAML alias refers to itself; write the value out")
		}
	case from.Kind == yaml.ScalarNode:
		r.scalar(node, from)
	case r.tooDeep(node, depth):
	case from.Kind == yaml.SequenceNode:
		node.Kind = Array
		for _, element := range from.Content {
			node.add(r.convert(element, depth+1))
		}
		r.source.close(node, from)
	default:
		node.Kind = Object
		r.members(node, from.Content, depth+1)
		r.source.close(node, from)
	}
	return node
}

func (r *yamlReader) tooDeep(node *Node, depth int) bool {
	if depth >= MaxDepth && !r.refused {
		r.file.failDepth(node.Range.Start)
		r.refused = true
	}
	return r.refused
}

func (r *yamlReader) scalar(node *Node, from *yaml.Node) {
	node.Text = from.Value
	node.Range, node.TextRange, node.Plain = r.source.scalar(node.Range.Start, from)
	switch from.ShortTag() {
	case "!!null":
		node.Text = ""
	case "!!bool":
		node.Kind = Bool
	case "!!int", "!!float":
		node.Kind = Number
	default:
		node.Kind = String
	}
}

func (r *yamlReader) members(object *Node, pairs []*yaml.Node, depth int) {
	seen := make(map[string]bool, len(pairs)/2)
	var merged []*Node
	for i := 0; i+1 < len(pairs); i += 2 {
		key := r.convert(pairs[i], depth)
		value := r.convert(pairs[i+1], depth)
		value.Key, value.KeyRange = key.Text, key.Range
		if key.Kind == Null || key.Kind >= Object {
			value.Key = key.Raw() // as in an unfilled {{slot}}
		}
		if value.Range.Start == value.Range.End {
			end := key.Range.End
			if strings.HasPrefix(r.source.text[end:], ":") {
				end++
			}
			value.Range, value.TextRange = Range{end, end}, Range{end, end}
		}
		switch {
		case key.Plain && key.Text == "<<" && value.Kind == Object:
			merged = append(merged, value.Children...)
		case key.Plain && key.Text == "<<" && value.Kind == Array:
			for _, source := range value.Children {
				merged = append(merged, source.Children...)
			}
		case seen[value.Key]:
			r.file.fail(key.Range, "duplicate key: this YAML mapping has it already; keep one")
		default:
			seen[value.Key] = true
			object.add(value)
		}
	}
	for _, member := range merged {
		if !seen[member.Key] {
			seen[member.Key] = true
			object.add(member)
		}
	}
}

// copyInto expands an alias. The copies all lie at the alias, where a reader would look.
func (r *yamlReader) copyInto(node, target *Node, depth int) {
	if r.copied += nodeCost + len(target.Text) + len(target.Key); r.copied > aliasBudget {
		r.refuse(node.Range, "the YAML aliases expand to too much; write the values out")
	}
	if r.refused || target.Kind >= Object && r.tooDeep(node, depth) {
		return
	}
	node.Kind, node.Text, node.TextRange = target.Kind, target.Text, node.Range
	node.Plain = target.Plain
	for _, original := range target.Children {
		child := r.file.node(Null, node.Range)
		child.Key, child.KeyRange = original.Key, node.Range
		node.add(child)
		r.copyInto(child, original, depth+1)
	}
}
