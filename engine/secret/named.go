package secret

import (
	"strings"
	"unicode/utf8"
)

// name is a word that says its value is a secret.
type name struct {
	word     string
	password bool // people choose these, so they are shorter
}

var names = [...]name{
	{"password", true}, {"passwd", true}, {"passphrase", true}, {"passwort", true}, {"pass", true}, {"pwd", true},
	{"kennwort", true}, {"contraseña", true}, {"senha", true}, {"mot de passe", true},
	{"密码", true}, {"密碼", true}, {"パスワード", true}, {"비밀번호", true},
	{"secret", false}, {"token", false}, {"key", false}, {"credentials", false}, {"credential", false},
	{"bearer", false}, {"basic", false}, {"密钥", false}, {"令牌", false}, {"トークン", false}, {"토큰", false},
}

func namedValue(text string, at int) (Secret, bool) {
	for _, name := range names {
		end := at + len(name.word)
		if !hasPrefixFold(text[at:], name.word) || end < len(text) && isAlnum(text[end]) && text[at] < utf8.RuneSelf {
			continue
		}
		before := text[max(0, at-24):at]
		if !namesSecret(name.word, before, text[at:end]) {
			return Secret{}, false
		}
		start, direct, ok := valueStart(text, end, name.word == "bearer" || name.word == "basic" || strings.HasSuffix(before, "--"))
		if !ok {
			return Secret{}, false
		}
		value := valueAt(text, start)
		if name.word == "token" && endsInWord(before, "resume") {
			return Secret{Start: start, End: start + len(value), Kind: vendorKind(value)}, direct && value != ""
		}
		if !isSecretValue(value, name.password, direct) {
			return Secret{}, false
		}
		if len(value) >= maxValue-utf8.UTFMax {
			value = text[start:runEnd(text, start+len(value), len(text), "+/=._-")]
		}
		kind := vendorKind(value)
		if kind == "" {
			if kind = "a key or token"; name.password {
				kind = "a password"
			}
		}
		return Secret{start, start + len(value), kind}, true
	}
	return Secret{}, false
}

func vendorKind(value string) string {
	if value == "" {
		return ""
	}
	secret, _ := vendorToken(value, 0)
	return secret.Kind
}

func endsInWord(text string, words ...string) bool {
	text = strings.TrimRight(text, "_- ")
	for _, word := range words {
		if len(text) >= len(word) && strings.EqualFold(text[len(text)-len(word):], word) {
			return true
		}
	}
	return false
}

// namesSecret sorts out the words that mean a secret only after certain others.
func namesSecret(word, before, written string) bool {
	variable := strings.HasSuffix(before, "_") && written == strings.ToUpper(written)
	switch word {
	case "pass":
		return variable || strings.HasSuffix(before, "_") && endsInWord(before, "db", "smtp", "admin", "user")
	case "basic":
		return endsInWord(before, "authorization:")
	case "key":
		return endsInWord(before, "api", "access", "secret", "private", "signing", "encryption", "auth", "license", "master", "role", "account") ||
			variable && !endsInWord(before, "public", "publishable", "pub", "anon", "cache", "site", "primary", "idempotency", "file", "project", "gpg")
	case "token":
		return !endsInWord(before, "page", "continuation", "cancellation", "design", "idempotency", "sync", "next")
	}
	return true
}

// valueStart passes what joins a name to its value. Direct is false where prose joins them.
func valueStart(text string, at int, bySpace bool) (start int, direct, ok bool) {
	const decoration = " \t\"'`*\\"
	window := text[at:min(len(text), at+64)]
	window, _, _ = strings.Cut(window, "\n")
	rest := strings.TrimLeft(window, decoration)
	after := func(rest string) int { return at + len(window) - len(strings.TrimLeft(rest, decoration)) }
	for _, sign := range [...]string{":=", "=>", "=", ":", "：", "|", "是", "为", "は", "는", "은"} {
		if strings.HasPrefix(rest, sign) {
			return after(rest[len(sign):]), true, true
		}
	}
	if !strings.HasPrefix(window, " ") && len(rest) == len(window) {
		return 0, false, false
	}
	if bySpace || strings.ContainsAny(window[max(0, len(window)-len(rest)-1):len(window)-len(rest)], "`\"'") {
		return after(rest), bySpace, true
	}
	remaining := rest
	for range 5 {
		word, tail, _ := strings.Cut(remaining, " ")
		switch remaining = tail; word {
		case "is", "was", "to", "ist", "lautet", "es", "est", "é", "is:":
			return after(strings.TrimPrefix(tail, "now ")), false, true
		}
		if strings.HasSuffix(word, ":") {
			return after(tail), false, true
		} else if strings.ContainsAny(word, ".,;") {
			break
		}
	}
	return after(rest), false, true
}

func valueAt(text string, start int) string {
	end := start
	for end < min(len(text), start+maxValue) && text[end] > ' ' && text[end] < 0xE0 && !strings.ContainsRune("\"'`\\", rune(text[end])) {
		end++
	}
	for end < len(text) && end > start && text[end]&0xC0 == 0x80 {
		end--
	}
	value := text[start:end]
	if start > 0 && end < len(text) && text[start-1] == text[end] && text[end] > ' ' {
		return value // in quotes
	}
	// In a query or a connection string, the next pair ends the value.
	if cut := strings.IndexAny(value, "&;"); cut > 0 && strings.Contains(value[cut:], "=") {
		value = value[:cut]
	}
	return strings.TrimRight(value, ".,;:)]}*|")
}
