package revision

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
	// earlier counts the statements of the previous version, and kept those that are still there.
	earlier, kept int
}

// These keep the work linear. A word in more statements than this tells nothing apart.
const maxPlaces, maxStems = 32, 16

func newMentions(before, now *tree.File) *mentions {
	old := map[string]bool{}
	eachStatement(before, func(stems []string) { old[strings.Join(stems, " ")] = true })
	m := &mentions{whole: map[string]bool{}, where: map[string][]int{}}
	m.earlier = len(old)
	eachStatement(now, func(stems []string) {
		key, index := strings.Join(stems, " "), len(m.isNew)
		if old[key] && !m.whole[key] {
			m.kept++
		}
		m.whole[key] = true
		m.isNew = append(m.isNew, !old[key])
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
	stems = slices.DeleteFunc(stems, func(stem string) bool { return len(m.where[stem]) == maxPlaces })
	if len(stems) == 0 {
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

func (m *mentions) hasWhole(statement string) bool {
	return m.whole[strings.Join(stemsOf(statement), " ")]
}

// hasScattered reports whether a third of an entry's words are anywhere in the document, as those of a reworded goal are.
func (m *mentions) hasScattered(entry string) bool {
	stems := stemsOf(entry)
	present := count(stems, func(stem string) bool { return len(m.where[stem]) > 0 })
	return 3*present >= len(stems)
}

// retells reports whether the new statements together have most of an entry's words, as an account of doing it would.
func (m *mentions) retells(entry string) bool {
	stems := stemsOf(entry)
	inNew := count(stems, func(stem string) bool {
		return slices.ContainsFunc(m.where[stem], func(statement int) bool { return m.isNew[statement] })
	})
	return 2*inNew > len(stems)
}

func count(stems []string, holds func(stem string) bool) int {
	count := 0
	for _, stem := range stems {
		if holds(stem) {
			count++
		}
	}
	return count
}

// isRevision reports whether the document was edited, as opposed to written afresh.
func (m *mentions) isRevision() bool { return 2*m.kept >= m.earlier }

// saysMuchMore reports whether the document has so many new statements that any work may be told of among them.
func (m *mentions) saysMuchMore() bool {
	const many = 10
	added := 0
	for _, isNew := range m.isNew {
		if isNew {
			added++
		}
	}
	return added >= many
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
	for _, word := range wordsOf(text) {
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

// wordsOf is like [prose.Words], but takes Chinese, Japanese and Korean by pairs of characters, as one alone says little.
func wordsOf(text string) []string {
	words := prose.Words(text)
	isCharacter := func(i int) bool {
		const firstIdeographicByte = 0xE3
		return i >= 0 && i < len(words) && words[i][0] >= firstIdeographicByte
	}
	var joined []string
	for i, word := range words {
		switch {
		case isCharacter(i) && isCharacter(i+1):
			joined = append(joined, word+words[i+1])
		case !isCharacter(i) || !isCharacter(i-1):
			joined = append(joined, word)
		}
	}
	return joined
}
