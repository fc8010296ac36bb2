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
	copied  int                  // how much of aliasBudget is spent
	refused bool                 // set once a limit is passed; nothing more is read
}

// readYAML reads a range of the file. After a syntax fault it returns what can
// be recovered; it returns nil for content past the limits.
func (f *File) readYAML(within Range) *Node {
	reader := &yamlReader{file: f, anchors: map[*yaml.Node]*Node{}}
	documents, err := reader.documents(within)
	if err != nil && !reader.refused {
		reader.explain(err)
		documents = []*Node{reader.recoverMembers(within)}
		f.Fault.OnlyColons = !reader.refused && f.lacksOnlyQuotes(within, documents[0])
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
		err := loader.Load(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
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
		asksFor12 := len(words) > 1 && words[0] == "%YAML" && words[1] == "1.2"
		isContent := len(words) > 0 && line[0] != '%' && words[0][0] != '#'
		switch {
		case strings.HasPrefix(line, "..."): // the end of a document
			inContent = false
		case asksFor12 && !inContent:
			line = strings.Replace(line, "1.2", "1.1", 1)
		case isContent:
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

		r.anchors[from] = nil
		defer func() { r.anchors[from] = node }()
	}
	if r.refused {
		return node
	}
	switch from.Kind {
	case yaml.AliasNode:
		r.alias(node, from, depth)
	case yaml.ScalarNode:
		r.scalar(node, from)
	default:
		r.collection(node, from, depth)
	}
	return node
}

func (r *yamlReader) alias(node *Node, from *yaml.Node, depth int) {
	start := node.Range.Start
	node.Range = r.file.Clamp(Range{start, start + len("*") + len(from.Value)})
	target := r.anchors[from.Alias]
	if target == nil {
		r.refuse(node.Range, "this YAML alias refers to itself; write the value out")
		return
	}
	r.copyInto(node, target, depth)
}

func (r *yamlReader) collection(node *Node, from *yaml.Node, depth int) {
	if depth >= maxDepth {
		r.refuseDepth(node.Range.Start)
		return
	}
	if from.Kind == yaml.SequenceNode {
		node.Kind = Array
		for _, element := range from.Content {
			node.add(r.convert(element, depth+1))
		}
	} else {
		node.Kind = Object
		r.members(node, from.Content, depth+1)
	}
	r.source.close(node, from)
}

func (r *yamlReader) refuseDepth(at int) {
	r.file.failDepth(at)
	r.refused = true
}

func isCollection(node *Node) bool { return node.Kind == Object || node.Kind == Array }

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

// members fills a mapping. Its own keys win over those that "<<" merges in.
func (r *yamlReader) members(object *Node, pairs []*yaml.Node, depth int) {
	seen := make(map[string]bool, len(pairs)/2)
	var merged []*Node
	for i := 0; i+1 < len(pairs); i += 2 {
		key := r.convert(pairs[i], depth)
		value := r.convert(pairs[i+1], depth)
		r.setKey(value, key)
		isMerge := key.Plain && key.Text == "<<"
		switch {
		case isMerge && value.Kind == Object:
			merged = append(merged, value.Children...)
		case isMerge && value.Kind == Array:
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

// setKey gives a value its key. A value that is left out is placed just after the key's colon.
func (r *yamlReader) setKey(value, key *Node) {
	value.Key, value.KeyRange = key.Text, key.Range
	if key.Kind == Null || isCollection(key) {
		value.Key = key.Raw() // as in an unfilled {{slot}}
	}
	if value.Range.Start != value.Range.End {
		return
	}
	end := key.Range.End
	if strings.HasPrefix(r.source.text[end:], ":") {
		end++
	}
	value.Range, value.TextRange = Range{end, end}, Range{end, end}
}

// copyInto expands an alias. The copies all lie at the alias, where a reader would look.
func (r *yamlReader) copyInto(node, target *Node, depth int) {
	r.copied += nodeCost + len(target.Text) + len(target.Key)
	if r.copied > aliasBudget {
		r.refuse(node.Range, "the YAML aliases expand to too much; write the values out")
	}
	if r.refused {
		return
	}
	if isCollection(target) && depth >= maxDepth {
		r.refuseDepth(node.Range.Start)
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
