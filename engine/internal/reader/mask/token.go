package mask

import (
	"regexp"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/secret"
)

// tokenSet holds resume tokens such as "HALL-214", which may well be part of another id, or of a path.
type tokenSet map[string]bool

// idOrEscape matches an id or a path, without a full stop after it. It matches an escape such as \n too, whose letter is no part of the next word.
var idOrEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\.|[\w-]+(?:[./][\w-]+)*`) })

// copiesIn returns the places where a token stands as a whole word.
func (tokens tokenSet) copiesIn(text string) []secret.Secret {
	if len(tokens) == 0 {
		return nil
	}
	var copies []secret.Secret
	for _, at := range idOrEscape().FindAllStringIndex(text, -1) {
		// Markdown's emphasis, or a dash, may touch the word.
		if word := text[at[0]:at[1]]; tokens[word] || tokens[strings.Trim(word, "_-")] {
			copies = append(copies, secret.Secret{Start: at[0], End: at[1]})
		}
	}
	return copies
}

// isEverydayText reports a token that a document may also hold for its own sake: a short or plain word, a number or a time.
func isEverydayText(token string) bool {
	plainWord := len(token) <= 16 && strings.Trim(token, "abcdefghijklmnopqrstuvwxyz_") == ""
	numberOrTime := strings.Trim(token, "0123456789-:.+TZ ") == ""
	return len(token) < 8 || plainWord || numberOrTime
}

// isReadableID reports a token that is one word, and not random enough to pass for a key.
func isReadableID(token string) bool {
	return idOrEscape().FindString(token) == token && len(secret.Find("api_key="+token)) == 0
}
