package currency

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// terms holds what is distinctive in a text, each with the weight that it has where it is rare.
type terms map[string]float64

// The weights of terms.
const (
	wordWeight = 1.0
	// pairWeight is for two neighbouring characters of a script without spaces. A word is one to three such pairs.
	pairWeight = 0.5
	// partWeight is for the number of a part of a plan, which many commits on the way to it carry too.
	partWeight = 1.0
	// idWeight is for a version, a ticket or a pull request.
	idWeight = 2.0
)

// longestText, in bytes, keeps a generated step or subject from costing more than a written one.
const longestText = 2000

// longestSubject is more than anyone means as a subject.
const longestSubject = 120

var fillerWords = prose.Named("work.generic", "history.filler")

var fillers struct {
	once  sync.Once
	stems map[string]bool
}

func isFiller(stem string) bool {
	fillers.once.Do(func() {
		fillers.stems = map[string]bool{}
		for _, word := range fillerWords.Entries() {
			fillers.stems[prose.Stem(prose.Fold(word))] = true
		}
	})
	return fillers.stems[stem]
}

func termsOf(text string) terms {
	found := terms{}
	text = text[:min(len(text), longestText)]
	found.addWords(text)
	found.addIDs(text)
	return found
}

// subjectTerms also takes the number in a scope, as in "docs(09): plan the filters", for that of a part of a plan.
func subjectTerms(subject string) terms {
	subject = prose.Shorten(subject, longestSubject)
	found := termsOf(subject)
	found.addPart(scopeOf(subject))
	return found
}

// scopeOf returns a subject from the start of its scope on, or nothing.
func scopeOf(subject string) string {
	kind, scope, _ := strings.Cut(subject, "(")
	if strings.Contains(kind, " ") {
		return ""
	}
	return scope
}

func (t terms) has(term string) bool { return t[term] > 0 }

func (t terms) addWords(text string) {
	for stretch := range strings.FieldsFuncSeq(spaceWhere(text, startsWord), isBreak) {
		first, _ := utf8.DecodeRuneInString(stretch)
		switch {
		case isKatakana(first):
			t.addWord(stretch)
		case utf8.RuneCountInString(stretch) == len(stretch): // in ASCII a stretch is one word
			t.addWord(strings.ToLower(stretch))
		default:
			t.addStretch(prose.Words(stretch))
		}
	}
}

// startsWord finds the words in "drawRows", and each run of katakana, which spells one borrowed word.
func startsWord(before, after rune) bool {
	return unicode.IsLower(before) && unicode.IsUpper(after) || isKatakana(before) != isKatakana(after)
}

func isKatakana(r rune) bool {
	return r == 'ー' || r > unicode.MaxLatin1 && unicode.Is(unicode.Katakana, r)
}

// addStretch takes words that nothing stands between. [prose.Words] gives Chinese, Japanese and Korean by the character.
func (t terms) addStretch(words []string) {
	weight := pairWeight
	if len(words) == 2 {
		weight = wordWeight // a pair that stands alone is a whole word
	}
	for i, word := range words {
		if !isCharacter(word) {
			t.addWord(word)
		} else if i > 0 && isCharacter(words[i-1]) && !isFiller(words[i-1]+word) {
			t[words[i-1]+word] = weight
		}
	}
}

func (t terms) addWord(word string) {
	stem := prose.Stem(word)
	if utf8.RuneCountInString(word) > 1 && strings.ContainsFunc(word, unicode.IsLetter) && !isFiller(stem) {
		t[stem] = wordWeight
	}
}

// isBreak counts hiragana too, which mostly spells endings and particles.
func isBreak(r rune) bool {
	inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	isHiragana := r > unicode.MaxLatin1 && unicode.Is(unicode.Hiragana, r)
	return !inWord || isHiragana
}

func isCharacter(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hangul)
}

// spaceWhere puts a space between each two characters that are to be parted.
func spaceWhere(text string, parts func(before, after rune) bool) string {
	var spaced strings.Builder
	var previous rune
	copied := 0
	for at, r := range text {
		if parts(previous, r) {
			spaced.WriteString(text[copied:at])
			spaced.WriteByte(' ')
			copied = at
		}
		previous = r
	}
	if spaced.Len() == 0 {
		return text
	}
	return spaced.String() + text[copied:]
}
