// Package mask is the one place where a document's secrets are taken out.
package mask

import (
	"crypto/sha256"
	"slices"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// Leaks holds the credentials that were starred out of a file.
type Leaks struct {
	// Places is sorted, and no two overlap.
	Places []secret.Secret
	// marks has one for each of those, and for each part that a team's rule found. It is sorted.
	marks []mark
}

// mark tells the secret at a place from another; see markOf.
type mark struct {
	place tree.Range
	bits  string
}

// Hide stars out a file's credentials, the values of the given tokens and the given parts, wherever they stand.
func Hide(file *tree.File, tokens []*tree.Node, parts []Part) Leaks {
	// A token of the wrong type, such as one in an array, is a token all the same.
	var values []*tree.Node
	for _, token := range tokens {
		for node := range token.All() {
			if strings.TrimSpace(node.Text) != "" {
				values = append(values, node)
			}
		}
	}
	hidden := findSecrets(file)
	for _, node := range values {
		hidden.add(secret.Secret{Start: node.TextRange.Start, End: node.TextRange.End}, node.Text)
	}
	if len(hidden.places)+len(parts) == 0 {
		return Leaks{}
	}
	leaks := Leaks{Places: leaksAmong(hidden.places)}
	for _, leak := range leaks.Places {
		leaks.marks = append(leaks.marks, mark{tree.Range{Start: leak.Start, End: leak.End}, markOf(file.Text[leak.Start:leak.End])})
	}
	for _, part := range parts {
		hidden.places = append(hidden.places, secret.Secret{Start: part.Range.Start, End: part.Range.End})
		hidden.values = append(hidden.values, part.Value)
		leaks.marks = append(leaks.marks, mark{part.Range, markOf(file.Text[part.Range.Start:part.Range.End])})
	}
	slices.SortStableFunc(leaks.marks, func(a, b mark) int { return a.place.End - b.place.End })
	redactor := secret.NewRedactor(hidden.values)
	masked := redactor.Redact(file.Text, append(hidden.places, hidden.tokens.copiesIn(file.Text)...)...)
	file.Mask(masked, func(text string) string { return redactor.Redact(text, hidden.tokens.copiesIn(text)...) })
	for _, node := range values {
		node.Text, node.Masked = strings.Repeat("*", len(node.Text)), true
	}
	return leaks
}

// hiddenParts is what is to be starred out of a file.
type hiddenParts struct {
	places []secret.Secret
	// values are hidden wherever else they stand, and tokens only where they are whole words.
	values []string
	tokens tokenSet
}

func (h *hiddenParts) add(place secret.Secret, value string) {
	h.places = append(h.places, place)
	if place.Kind == "" && isEverydayText(value) {
		return
	}
	if place.Kind != "" || !isReadableID(value) {
		h.values = append(h.values, value)
		return
	}
	h.tokens[value] = true
}

func findSecrets(file *tree.File) hiddenParts {
	hidden := hiddenParts{tokens: tokenSet{}}
	for _, found := range secret.Find(file.Text) {
		// In a file that could be read, the tree says which value is the resume token.
		if found.Kind == "" && file.Root != nil {
			hidden.places = append(hidden.places, found)
			continue
		}
		hidden.add(found, file.Text[found.Start:found.End])
	}
	search := func(name string, node *tree.Node) {
		for _, found := range secret.Find(name + node.Text) {
			start, end := found.Start-len(name), found.End-len(name)
			if start < 0 {
				continue
			}
			at := node.Part(start, end).Range
			hidden.add(secret.Secret{Start: at.Start, End: at.End, Kind: found.Kind}, node.Text[start:end])
		}
	}
	// Escapes can spell a secret that the source does not show, and a column's header can name one.
	for node := range file.Escaped() {
		search("", node)
	}
	if file.Syntax == tree.Markdown {
		for node := range file.Root.All() {
			if node.Kind == tree.Cell && node.Key != "" && len(node.Text) >= 8 && !strings.Contains(node.Text, " ") {
				search(node.Key+": ", node)
			}
		}
	}
	return hidden
}

// leaksAmong returns the places that hold a credential, in order and without overlaps.
func leaksAmong(places []secret.Secret) []secret.Secret {
	leaks := slices.DeleteFunc(slices.Clone(places), func(found secret.Secret) bool { return found.Kind == "" })
	slices.SortStableFunc(leaks, func(a, b secret.Secret) int { return a.Start - b.Start })
	return slices.CompactFunc(leaks, func(a, b secret.Secret) bool { return a.Start < b.End && b.Start < a.End })
}

// markOf tells one secret from another. It has 16 bits on purpose: a whole hash
// would confirm a guessed password, while one wrong guess in 65,536 fits a mark.
func markOf(value string) string {
	hash := sha256.Sum256([]byte(value))
	return string(hash[:2])
}

// MarksAt returns the marks of the first secret in a range, and of those in the document's name.
func (l Leaks) MarksAt(at tree.Range, name string) string {
	var marks string
	first := sort.Search(len(l.marks), func(i int) bool { return l.marks[i].place.End > at.Start })
	if first < len(l.marks) && l.marks[first].place.Start < at.End {
		marks = l.marks[first].bits
	}
	for _, found := range secret.Find(name) {
		marks += markOf(name[found.Start:found.End])
	}
	return marks
}
