package routed

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// mentions tells whether a document still speaks of an entry of its previous version.
type mentions struct {
	whole map[string]bool  // the statements, each as its stems
	where map[string][]int // the statements that hold a stem
	isNew []bool
}

// These keep the work linear. A word in more statements than this tells nothing apart.
const maxPlaces, maxStems = 32, 16

func newMentions(before, now *tree.File) *mentions {
	old := map[string]bool{}
	eachStatement(before, func(stems []string) { old[strings.Join(stems, " ")] = true })
	m := &mentions{whole: map[string]bool{}, where: map[string][]int{}}
	eachStatement(now, func(stems []string) {
		key, index := strings.Join(stems, " "), len(m.isNew)
		m.whole[key], m.isNew = true, append(m.isNew, !old[key])
		for _, stem := range stems {
			if len(m.where[stem]) < maxPlaces {
				m.where[stem] = append(m.where[stem], index)
			}
		}
	})
	return m
}

// has wants half of the entry's words in a new statement, but all of them in one that was there before:
// "Unit tests pass" staying on says nothing of "Load tests pass".
func (m *mentions) has(entry string) bool {
	stems := stemsOf(entry)
	if len(stems) == 0 || m.whole[strings.Join(stems, " ")] {
		return true
	}
	stems = stems[:min(len(stems), maxStems)]
	enough := min(len(stems), max(2, min(4, (len(stems)+1)/2)))
	shared := map[int]int{}
	for _, stem := range stems {
		for _, statement := range m.where[stem] {
			if shared[statement]++; shared[statement] == len(stems) || m.isNew[statement] && shared[statement] >= enough {
				return true
			}
		}
	}
	return false
}

func eachStatement(file *tree.File, visit func(stems []string)) {
	for node := range file.Root.All() {
		text := node.Statement()
		switch node.Kind {
		case tree.Section:
			text = node.Key
		case tree.Row:
			text = node.Raw()
		}
		if text != "" {
			visit(stemsOf(text))
		}
	}
}

var untelling = prose.Named("routed.untelling")

// stemsOf returns the stems of a text's telling words, sorted, and cut short so that "migrate" meets "migration".
func stemsOf(text string) (stems []string) {
	const stemLength = 6
	for _, word := range prose.Words(text) {
		if slices.Contains(untelling.Entries(), word) {
			continue
		}
		if !strings.ContainsAny(word, "0123456789") {
			word = strings.TrimSuffix(prose.Shorten(prose.Stem(word), stemLength), "…")
		}
		stems = append(stems, word)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
