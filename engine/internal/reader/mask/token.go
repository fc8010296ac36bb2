package mask

import (
	"strings"

	"github.com/handofflint/handofflint/engine/secret"
)

// tokenSet holds resume tokens such as "HALL-214", which may well be part of another id, or of a path.
type tokenSet map[string]bool

// copiesIn returns the places where a token stands as a whole word.
func (tokens tokenSet) copiesIn(text string) []secret.Secret {
	if len(tokens) == 0 {
		return nil
	}
	var copies []secret.Secret
	for start := 0; start < len(text); start++ {
		if text[start] == '\\' {
			start++ // the letter of an escape such as \n is no part of the next word
			continue
		}
		end := idEnd(text, start)
		// Markdown's emphasis, or a dash, may touch the word.
		word := text[start:end]
		if tokens[word] || tokens[strings.Trim(word, "_-")] {
			copies = append(copies, secret.Secret{Start: start, End: end})
		}
		start = max(start, end-1)
	}
	return copies
}

// idEnd returns the end of the id or path that starts at an offset. A full stop after it is no part of it.
func idEnd(text string, start int) int {
	for at := start; at < len(text); at++ {
		isSeparator := text[at] == '.' || text[at] == '/'
		isInside := at > start && at+1 < len(text)
		joins := isSeparator && isInside && isIDByte(text[at+1])
		if !joins && !isIDByte(text[at]) {
			return at
		}
	}
	return len(text)
}

func isIDByte(c byte) bool {
	isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	isDigit := '0' <= c && c <= '9'
	return isLetter || isDigit || c == '_' || c == '-'
}

// isEverydayText reports a token that a document may also hold for its own sake: a short or plain word, a number or a time.
func isEverydayText(token string) bool {
	plainWord := len(token) <= 16 && strings.Trim(token, "abcdefghijklmnopqrstuvwxyz_") == ""
	numberOrTime := strings.Trim(token, "0123456789-:.+TZ ") == ""
	return len(token) < 8 || plainWord || numberOrTime
}

// isReadableID reports a token that is one word, and not random enough to pass for a key.
func isReadableID(token string) bool {
	return idEnd(token, 0) == len(token) && len(secret.Find("api_key="+token)) == 0
}
