package shared

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// wordCounts describes the words of a document's prose.
type wordCounts struct {
	words int
	// common counts those that show a known language, and marked those with a letter that suggests another.
	common, marked int
	// inSentences counts those in statements long enough that a known language would have common words there.
	inSentences int

	commonWords  map[string]bool
	knownLetters func() string
}

const (
	enoughWords   = 400
	sentenceWords = 7
)

// isForeign wants evidence, as a terse English note has no common words either: strange letters, or whole sentences without any.
// The known languages have a common word in about every fourth place.
func (c wordCounts) isForeign() bool {
	looksStrange := c.marked >= 2 && c.marked*8 >= c.words && c.common*8 < c.words && c.common < c.marked
	readsStrange := c.inSentences >= 25 && c.inSentences*3 >= c.words && c.common*20 < c.words
	return looksStrange || readsStrange
}

func countWords(file *tree.File, languages *prose.Languages) wordCounts {
	commonWords := builtInWords()
	if languages != nil {
		commonWords = setOf(languages.Extend(common))
	}
	knownLetters := sync.OnceValue(func() string { return prose.Fold(strings.Join(languages.Extend(letters).Entries(), "")) })
	c := wordCounts{commonWords: commonWords, knownLetters: knownLetters}
	for node := range file.Root.All() {
		switch node.Kind {
		case tree.Section:
			c.addStatement(node.Key)
		case tree.Paragraph, tree.Item, tree.Cell, tree.String:
			c.addStatement(node.Statement())
		default:
			continue
		}
		// So many common words show a known language, whatever the rest would add.
		if c.words >= enoughWords || c.common*8 >= enoughWords {
			break
		}
	}
	return c
}

func (c *wordCounts) addStatement(text string) {
	before := c.words
	from := 0
	for span := range prose.CodeSpans(text) {
		c.addProse(text[from:span.Start])
		from = span.End
	}
	c.addProse(text[from:])
	// An enumeration such as "redis, kafka, nginx" is no sentence, however long.
	length := c.words - before
	pauses := strings.Count(text, ",") + strings.Count(text, ";") + strings.Count(text, ". ") + strings.Count(text, "\n")
	// Nor is a line of figures and file names.
	mostlyWords := length*5 > strings.Count(text, " ")*4
	if length >= sentenceWords && length > pauses*4 && mostlyWords {
		c.inSentences += length
	}
}

func (c *wordCounts) addProse(text string) {
	for field := range strings.FieldsSeq(text) {
		if c.words >= enoughWords {
			return
		}
		if strings.ContainsFunc(field, isKnownScript) {
			characters := utf8.RuneCountInString(field)
			c.words += characters
			c.common += characters
			continue
		}
		// What has a digit or a sign inside it is a path, an id or the like.
		word := strings.TrimFunc(field, isNoLetter)
		if word != "" && !strings.ContainsFunc(word, isNoLetter) {
			c.addWord(word)
		}
	}
}

func (c *wordCounts) addWord(word string) {
	c.words++
	folded := prose.Fold(word)
	if c.commonWords[folded] {
		c.common++
		return
	}
	// A name or a symbol may be from any language.
	first, _ := utf8.DecodeRuneInString(word)
	mayBeName := unicode.IsUpper(first) || utf8.RuneCountInString(word) < 3
	if !mayBeName && strings.ContainsFunc(folded, c.isStrange) {
		c.marked++
	}
}

func isNoLetter(r rune) bool {
	return !unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.IsMark(r))
}

// isKnownScript reports a character of Chinese, Japanese or Korean, which their scripts give away.
func isKnownScript(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func (c *wordCounts) isStrange(r rune) bool {
	if r < utf8.RuneSelf || !unicode.IsLetter(r) {
		return false
	}
	return !strings.ContainsRune(c.knownLetters(), r)
}

var (
	common  = prose.Named("language.common")
	letters = prose.Named("language.letters")
)

var builtInWords = sync.OnceValue(func() map[string]bool { return setOf(common) })

func setOf(list *prose.Phrases) map[string]bool {
	entries := list.Entries()
	words := make(map[string]bool, len(entries))
	for _, word := range entries {
		words[prose.Fold(word)] = true
	}
	return words
}
