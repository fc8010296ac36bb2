package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that the word is most likely a misspelling of.
func Nearest(word string, candidates []string) (string, bool) {
	const maxLength, maxCandidates = 64, 200 // keeps a huge document from costing quadratic time
	if len(word) > maxLength || len(candidates) > maxCandidates {
		return "", false
	}
	word = Fold(word)
	best, least := "", utf8.RuneCountInString(word)/3+2
	for _, candidate := range candidates {
		if len(candidate) > maxLength {
			continue
		}
		folded := Fold(candidate)
		distance := levenshtein.ComputeDistance(word, folded)
		if len(word) > 3 && strings.Contains(folded, word) {
			distance = min(distance, 2)
		}
		if distance < least && distance < utf8.RuneCountInString(word) {
			best, least = candidate, distance
		}
	}
	return best, best != ""
}

// Suggest returns `; did you mean "x"?` for the nearest candidate, or nothing.
func Suggest(word string, candidates []string) string {
	if nearest, ok := Nearest(word, candidates); ok {
		return "; did you mean " + Quote(nearest) + "?"
	}
	return ""
}

// Quote returns the start of a text in quotes, on one line, for use in a message.
func Quote(text string) string { return strconv.Quote(Shorten(text, 60)) }

// Shorten puts a text on one line of at most limit characters and an ellipsis.
func Shorten(text string, limit int) string {
	count := 0
	for i := range text {
		count++
		if count > limit {
			text = text[:i] + "…"
			break
		}
	}
	if strings.ContainsAny(text, "\n\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// List joins words as "a, b or c", with the given conjunction.
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Count returns a number with a regular English noun, as in "1 error", "2 fixes" or "3 repositories".
func Count(number int, noun string) string {
	counted := strconv.Itoa(number) + " " + noun
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
	}
	switch {
	case number == 1:
		return counted
	case endsIn("s", "x", "ch", "sh"):
		return counted + "es"
	case endsIn("y") && !endsIn("ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(counted, "y") + "ies"
	}
	return counted + "s"
}
