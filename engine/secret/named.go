package secret

import (
	"slices"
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
		value, length := valueAt(text, start)
		if name.word == "token" && endsInWord(before, "resume") {
			return Secret{Start: start, End: start + length, Kind: vendorKind(value)}, direct && value != ""
		}
		if !isSecretValue(value, name.password, direct) {
			return Secret{}, false
		}
		if len(value) >= maxValue-utf8.UTFMax {
			length = runEnd(text, start+len(value), len(text), "+/=._-") - start
		}
		kind := vendorKind(value)
		if kind == "" {
			if kind = "a key or token"; name.password {
				kind = "a password"
			}
		}
		return Secret{start, start + length, kind}, true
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
	case "secret":
		return !strings.HasSuffix(before, ":") // a part of an ARN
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

// valueStart passes what joins a name to its value. Direct is false where prose or a line break joins them.
func valueStart(text string, at int, bySpace bool) (start int, direct, ok bool) {
	const decoration = " \t\n\"'`*\\"
	window := text[at:min(len(text), at+64)]
	rest := strings.TrimLeft(window, decoration)
	result := func(rest string, direct bool) (int, bool, bool) {
		length := len(window) - len(strings.TrimLeft(rest, decoration))
		return at + length, direct && !strings.Contains(window[:length], "\n"), true
	}
	for _, sign := range [...]string{":=", "=>", "=", ":", "：", "|", ">", "是", "为", "は", "는", "은"} {
		if after, found := strings.CutPrefix(rest, sign); found {
			// As in "Credentials: admin / value".
			if user, value, paired := strings.Cut(strings.TrimLeft(after, " *"), " / "); paired && len(user) < 16 && !strings.ContainsAny(user, " \n") {
				return result(value, false)
			}
			return result(after, true)
		}
	}
	gap := window[:len(window)-len(rest)]
	if gap == "" {
		return 0, false, false
	}
	if bySpace || gap[len(gap)-1] != ' ' {
		return result(rest, bySpace)
	}
	remaining := rest
	for range 5 {
		end := strings.IndexAny(remaining, " \n")
		if end < 0 || strings.ContainsAny(remaining[:end], ".,;") {
			break
		}
		word := remaining[:end]
		remaining = strings.TrimLeft(remaining[end:], " \n")
		if strings.HasSuffix(word, ":") || slices.Contains([]string{"is", "was", "to", "ist", "lautet", "es", "est", "é"}, word) {
			return result(strings.TrimPrefix(remaining, "now "), false)
		}
	}
	return result(rest, false)
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// valueAt returns the word at an offset, and the length to hide: in quotes, that includes any further words.
func valueAt(text string, start int) (value string, length int) {
	window := text[start:min(len(text), start+maxValue)]
	end := 0
	for end < len(window) && window[end] > ' ' && window[end] < 0xE0 && !isQuote(window[end]) && window[end] != '\\' {
		end++
	}
	for start+end < len(text) && end > 0 && text[start+end]&0xC0 == 0x80 {
		end--
	}
	value, _, _ = strings.Cut(window[:end], "</")
	if start > 0 && isQuote(text[start-1]) {
		if quoted, _, closed := strings.Cut(window, text[start-1:start]); closed && !strings.ContainsAny(quoted, "\n\\") {
			return value, len(quoted)
		}
	}
	// In a query or a connection string, the next pair ends the value.
	if cut := strings.IndexAny(value, "&;"); cut > 0 && strings.Contains(value[cut:], "=") {
		value = value[:cut]
	}
	value = strings.TrimRight(value, ".,;:)]}*|")
	return value, len(value)
}
