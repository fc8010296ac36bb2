package revision

import (
	"maps"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// mentions tells whether a document still speaks of an item of its previous version.
type mentions struct {
	whole map[string]bool  // the statements, each as its key
	where map[string][]int // the statements that hold a stem
	isNew []bool
	// anywhere holds the stems of all statements, and inNew those of the new ones.
	anywhere, inNew prose.StemSet
	// earlier counts the statements of the previous version, kept those that are still there, and added the new ones.
	earlier, kept, added int
}

// These keep the work linear. A word in more statements than this tells nothing apart.
const maxPlaces, maxStems = 32, 16

func newMentions(before, now *tree.File) *mentions {
	old := map[string]bool{}
	eachStatement(before, func(stems prose.StemSet) { old[keyOf(stems)] = true })
	m := &mentions{whole: map[string]bool{}, where: map[string][]int{}, anywhere: prose.StemSet{}, inNew: prose.StemSet{}, earlier: len(old)}
	eachStatement(now, func(stems prose.StemSet) {
		key, index := keyOf(stems), len(m.isNew)
		if !old[key] {
			m.added++
			maps.Copy(m.inNew, stems)
		} else if !m.whole[key] {
			m.kept++
		}
		m.whole[key] = true
		m.isNew = append(m.isNew, !old[key])
		maps.Copy(m.anywhere, stems)
		for stem := range stems {
			if len(m.where[stem]) < maxPlaces {
				m.where[stem] = append(m.where[stem], index)
			}
		}
	})
	return m
}

// has wants half of the item's words in a new statement, but all of them in one that was there before:
// "Unit tests pass" staying on says nothing of "Load tests pass".
func (m *mentions) has(item string) bool {
	stems := slices.Sorted(maps.Keys(keywords(item)))
	stems = slices.DeleteFunc(stems, func(stem string) bool { return len(m.where[stem]) == maxPlaces })
	if len(stems) == 0 || m.hasWhole(item) {
		return true
	}
	stems = stems[:min(len(stems), maxStems)]
	enough := min(len(stems), max(2, min(4, (len(stems)+1)/2)))
	shared := map[int]int{}
	for _, stem := range stems {
		for _, statement := range m.where[stem] {
			shared[statement]++
			if shared[statement] == len(stems) || m.isNew[statement] && shared[statement] >= enough {
				return true
			}
		}
	}
	return false
}

func (m *mentions) hasWhole(statement string) bool { return m.whole[keyOf(keywords(statement))] }

// hasScattered reports whether a third of an item's words are anywhere in the document, as those of a reworded goal are.
func (m *mentions) hasScattered(item string) bool { return keywords(item).ShareIn(m.anywhere) >= 1.0/3 }

// retells reports whether the new statements together have most of an item's words, as an account of doing it would.
func (m *mentions) retells(item string) bool { return keywords(item).ShareIn(m.inNew) > 0.5 }

// isRevision reports whether the document was edited, as opposed to written afresh.
func (m *mentions) isRevision() bool { return 2*m.kept >= m.earlier }

// saysMuchMore reports whether the document has so many new statements that any work may be told of among them.
func (m *mentions) saysMuchMore() bool {
	const many = 10
	return m.added >= many
}

func eachStatement(file *tree.File, visit func(prose.StemSet)) {
	for node := range file.Root.All() {
		text := node.Statement()
		switch node.Kind {
		case tree.Section:
			text = node.Key
		case tree.Row:
			text = node.Raw()
		}
		if text != "" {
			visit(keywords(text))
		}
	}
}

var stopWords = prose.Named("routed.untelling")

// keywords cuts a text's keywords short, so that "migrate" meets "migration".
func keywords(text string) prose.StemSet {
	const length = 6
	short := prose.StemSet{}
	for stem := range prose.Keywords(text, stopWords) {
		if !strings.ContainsAny(stem, "0123456789") {
			stem = strings.TrimSuffix(prose.Shorten(stem, length), "…")
		}
		short[stem] = true
	}
	return short
}

// keyOf returns the form in which two statements count as the same.
func keyOf(stems prose.StemSet) string { return strings.Join(slices.Sorted(maps.Keys(stems)), " ") }
