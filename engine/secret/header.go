package secret

import (
	"encoding/base64"
	"strings"
	"unicode"
)

const (
	authorization = "authorization"
	cookie        = "cookie"
)

// authorizationValue finds the credential in the HTTP header at an offset. It takes any scheme, or none.
func authorizationValue(text string, at int) (Secret, bool) {
	start, direct, _ := valueStart(text, at+len(authorization), false)
	if !direct {
		return Secret{}, false
	}
	const maxScheme = 20
	schemeEnd := runEnd(text, start, start+maxScheme, "-")
	if schemeEnd > start && strings.HasPrefix(text[schemeEnd:], " ") && !looksRandom(text[start:schemeEnd]) {
		start = schemeEnd + len(" ")
	}
	value, _ := valueAt(text, start)
	// A scheme's parameters, such as token=VALUE, are judged by their names.
	parameter := strings.Contains(strings.TrimRight(value, "="), "=")
	if isEncodedLogin(value) || isRandomUUID(value) || !parameter && isSecretValue(value, false, true) {
		return secretAt(text, start, aKey), true
	}
	return Secret{}, false
}

// isEncodedLogin reports the base64 of "name:password", which is often too short or too regular to look random.
func isEncodedLogin(value string) bool {
	decoded, err := base64.StdEncoding.DecodeString(value)
	if err != nil {
		return false
	}
	login := string(decoded)
	unprintable := strings.ContainsFunc(login, func(r rune) bool { return r < ' ' || r > unicode.MaxASCII })
	_, password, _ := strings.Cut(login, ":")
	return !unprintable && isGivenPassword(password)
}

// sessionCookies returns the span from the first cookie that grants access to the last.
func sessionCookies(text string, at int) (Secret, bool) {
	at += len(cookie)
	start, direct, _ := valueStart(text, at, strings.HasPrefix(text[at:], " '") || strings.HasPrefix(text[at:], ` "`))
	if !direct {
		return Secret{}, false
	}
	header := text[start:min(len(text), start+maxValue)]
	if end := strings.IndexAny(header, "\n\"'`"); end >= 0 {
		header = header[:end]
	}
	var found Secret
	for pair := range strings.SplitSeq(header, ";") {
		name, _, ok := strings.Cut(pair, "=")
		if ok && containsAny(strings.ToLower(name), "sess", "sid", "auth", "token", "jwt", "remember") {
			valueFrom := start + len(name) + len("=")
			value, _ := valueAt(text, valueFrom)
			if isSecretValue(value, false, true) || isRandomUUID(value) {
				found = spanning(found, secretAt(text, valueFrom, "a session cookie"))
			}
		}
		start += len(pair) + len(";")
	}
	return found, found.Kind != ""
}

// spanning stretches a secret to the end of a later one. The first may be the zero value.
func spanning(first, later Secret) Secret {
	if first.Kind == "" {
		return later
	}
	first.End = max(first.End, later.End)
	return first
}
