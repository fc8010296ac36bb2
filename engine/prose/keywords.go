package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var doerEndings = Named("work.doer")

// Stems returns the stems of prose or code, in their order, in a form that "RateLimiter", "rate_limits" and "rate limiting" share.
//
// Chinese, Japanese and Korean are taken by pairs of neighbouring characters, as one alone says little.
// Hiragana is left out, as it mostly spells endings and particles.
func Stems(text string) []string {
	var stems []string
	for word := range strings.FieldsFuncSeq(Fold(splitWords(text)), partsWords) {
		if first, _ := utf8.DecodeRuneInString(word); first < firstIdeographic {
			stems = append(stems, withoutDoerEnding(Stem(word)))
			continue
		}
		characters := []rune(word)
		for i := range max(len(characters)-1, 1) {
			stems = append(stems, string(characters[i:min(i+2, len(characters))]))
		}
	}
	return stems
}

// splitWords puts a space between words that are written as one, as in "drawHTTPRoute" and "导出CSV".
func splitWords(text string) string {
	var spaced strings.Builder
	var previous rune
	for i, r := range text {
		if r == ' ' && unicode.Is(unicode.Hangul, previous) {
			continue // Korean is spaced in more than one way
		}
		startsWord := (r < firstIdeographic) != (previous < firstIdeographic)
		if unicode.IsUpper(r) {
			next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
			startsWord = !unicode.IsUpper(previous) || unicode.IsLower(next) && next != 's' // "URLs" is one word
		}
		if startsWord {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return spaced.String()
}

func partsWords(r rune) bool {
	if r < firstIdeographic {
		return !isWord(r)
	}
	return !isLetterOrDigit(r) || unicode.Is(unicode.Hiragana, r)
}

// withoutDoerEnding turns the stem of a doer into that of its action, as code names a "logger" where a task says "logging".
func withoutDoerEnding(stem string) string {
	const shortest = 3
	for _, ending := range doerEndings.Entries() {
		root, ok := strings.CutSuffix(stem, ending)
		if ok && len(root) >= shortest {
			return Stem(root)
		}
	}
	return stem
}

// StemSet is a set of [Stems].
type StemSet map[string]bool

// Keywords returns the [Stems] of a text, but for those of the stop words, which may be nil.
func Keywords(text string, stopWords *Phrases) StemSet {
	set := StemSet{}
	for _, stem := range Stems(text) {
		if stopWords == nil || !stopWords.HasStem(stem) {
			set[stem] = true
		}
	}
	return set
}

// HasStem reports whether a stem is among the [Stems] of the phrases.
func (p *Phrases) HasStem(stem string) bool {
	p.stemsOnce.Do(func() { p.stems = Keywords(strings.Join(p.Entries(), " "), nil) })
	return p.stems[stem]
}

// CountIn returns how many of the stems are in one of the other sets.
func (s StemSet) CountIn(others ...StemSet) int {
	count := 0
	for stem := range s {
		if slices.ContainsFunc(others, func(other StemSet) bool { return other[stem] }) {
			count++
		}
	}
	return count
}

// ShareIn returns the share of the stems that are in one of the other sets, from 0 to 1. That of no stems is 0.
func (s StemSet) ShareIn(others ...StemSet) float64 {
	return float64(s.CountIn(others...)) / float64(max(len(s), 1))
}
