package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// name is a word that says its value is a secret.
type name struct {
	word     string
	password bool // people choose these, so they are shorter
}

// fixedNames holds the names that programs use, and those of languages that have no file in package prose.
var fixedNames = [...]name{
	{"password", true}, {"passwd", true}, {"passphrase", true}, {"pass", true}, {"pwd", true},
	{"identified by", true}, {"securestring", true},
	{"hasło", true}, {"lösenord", true}, {"salasana", true}, {"şifre", true}, {"Şifre", true},
	{"mật khẩu", true},
	{"secret", false}, {"token", false}, {"key_base", false}, {"key", false}, {"credentials", false}, {"credential", false},
	{"bearer", false}, {"auth", false}, {"signature", false}, {"sig", false},
}

var (
	passwordWords = prose.Named("secret.password")
	keyWords      = prose.Named("secret.key")
	anyKeyWords   = prose.Named("secret.any_key")
	keyKinds      = prose.Named("secret.key_kind")
	qualifiers    = prose.Named("secret.qualifier")
	particles     = prose.Named("secret.particle")
	verbs         = prose.Named("secret.verb")
	adverbs       = prose.Named("secret.adverb")
)

var names = sync.OnceValue(func() []name {
	all := slices.Clone(fixedNames[:])
	for _, word := range passwordWords.Entries() {
		all = append(all, name{word: word, password: true})
	}
	for _, word := range keyWords.Entries() {
		all = append(all, name{word: word})
	}
	return all
})

// find returns the secret that is given to the name at an offset.
func (n name) find(text string, at int) (Secret, bool) {
	end := at + len(n.word)
	opensLongerWord := end < len(text) && isAlnum(text[end]) && text[at] < utf8.RuneSelf
	before := text[max(0, at-24):at]
	if opensLongerWord || !namesSecret(n.word, before, text[at:end]) {
		return Secret{}, false
	}
	flag := endsInFlag(before)
	start, direct, ok := valueStart(text, afterQualifier(text, end), flag || n.word == "bearer")
	if !ok {
		return Secret{}, false
	}
	value, length := valueAt(text, start)
	if strings.Contains(text[end:start], "\n") && isAssignment(value) {
		return Secret{}, false // the next line sets another variable, and is judged by its own name
	}
	if n.word == "token" && endsInWord(before, "resume") {
		return Secret{Start: start, End: start + length, Kind: vendorKind(value)}, direct && value != ""
	}
	// These words have other meanings too, so prose cannot join them to a secret.
	if !direct && slices.Contains([]string{"auth", "signature", "sig"}, n.word) {
		return Secret{}, false
	}
	givenUUID := direct && isRandomUUID(value) && namesUUIDSecret(n, before)
	givenPassword := direct && flag && n.password && isGivenPassword(value)
	if !givenUUID && !givenPassword && !isSecretValue(value, n.password, direct) {
		return Secret{}, false
	}
	if n.password {
		return secretAt(text, start, aPassword), true
	}
	return secretAt(text, start, aKey), true
}

// isAssignment reports a word such as "SITE_ID=42". The "=" that pads base64 has nothing after it.
func isAssignment(word string) bool {
	variable, value, _ := strings.Cut(word, "=")
	return strings.Contains(variable, "_") && variable == strings.ToUpper(variable) && strings.Trim(value, "=") != ""
}

const (
	aPassword = "a password"
	aKey      = "a key or token"
)

// secretAt returns the whole value at an offset as a secret: of its vendor's kind, or else of the given one.
func secretAt(text string, start int, kind string) Secret {
	value, length := valueAt(text, start)
	if len(value) >= maxValue-utf8.UTFMax {
		length = runEnd(text, start+len(value), len(text), "+/=._-") - start
	}
	return Secret{start, start + length, cmp.Or(vendorKind(value), kind)}
}

// afterQualifier passes the words that some languages put after a name, as in "clave de API".
func afterQualifier(text string, at int) int {
	rest, spaced := strings.CutPrefix(text[at:], " ")
	if !spaced {
		return at
	}
	const russian = "доступа" // which has no language file
	for _, qualifier := range append(qualifiers.Entries(), russian) {
		if hasPrefixFold(rest, qualifier) {
			return at + len(" ") + len(qualifier)
		}
	}
	return at
}

// endsInFlag reports that the word which the text leaves open is a flag, as "--db-" is of "--db-password".
func endsInFlag(text string) bool {
	word := text[strings.LastIndexAny(text, " \t\n`\"'")+1:]
	return strings.HasSuffix(word, "--") || strings.HasPrefix(word, "-") && runEnd(word, 0, len(word), "-_.") == len(word)
}

// namesUUIDSecret reports a name under which a UUID is a credential. Under a bare "token" or "key" it is most often an id.
func namesUUIDSecret(name name, before string) bool {
	if name.password || name.word == "secret" || name.word == "bearer" {
		return true
	}
	if name.word == "token" && strings.HasSuffix(before, "--") {
		return true
	}
	return endsInWord(before,
		"api", "access", "auth", "secret", "private", "refresh", "subscription", "license", "npm", "vault", "consul", "snyk")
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
	inQuery := strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&")
	switch word {
	case "secret":
		return !strings.HasSuffix(before, ":") // a part of an ARN
	case "pass":
		return variable || inQuery || makesPassAPassword(before)
	case "auth":
		return variable || inQuery || strings.HasSuffix(before, ":_") || strings.HasSuffix(before, `"`)
	case "signature", "sig":
		return inQuery || endsInWord(before, "x-amz", "x-goog")
	case "key":
		return inQuery || endsInSecretKeyKind(before) || variable && !endsInPublicKeyKind(before)
	case "token":
		return !endsInWord(before, "page", "continuation", "cancellation", "design", "idempotency", "sync", "next")
	}
	return !slices.Contains(anyKeyWords.Entries(), word) || endsInWord(before, keyKinds.Entries()...)
}

// makesPassAPassword reports what stands before "pass" in db_pass, --pass, SSHPASS or requirepass.
func makesPassAPassword(before string) bool {
	ofAccount := strings.HasSuffix(before, "_") && endsInWord(before, "db", "smtp", "admin", "user")
	ofProgram := strings.HasSuffix(before, "SSH") || strings.HasSuffix(before, "require")
	return ofAccount || ofProgram || endsInFlag(before) || endsInWord(before, "-passin", "-passout", "-pass")
}

func endsInSecretKeyKind(before string) bool {
	return endsInWord(before,
		"api", "access", "secret", "private", "signing", "encryption", "auth", "license", "master", "role", "account",
		"subscription", "functions", "application", "admin")
}

func endsInPublicKeyKind(before string) bool {
	return endsInWord(before, "public", "publishable", "pub", "anon", "cache", "site", "primary", "idempotency", "file", "project", "gpg")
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
	for _, sign := range append([]string{":=", "=>", "=", ":", "：", "|", ">"}, particles.Entries()...) {
		if after, found := strings.CutPrefix(rest, sign); found {
			// As in "Credentials: admin / value".
			user, value, paired := strings.Cut(strings.TrimLeft(after, " *"), " / ")
			if paired && len(user) < 16 && !strings.ContainsAny(user, " \n") {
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
		if strings.HasSuffix(word, ":") || slices.Contains(verbs.Entries(), word) {
			return result(withoutAdverb(remaining), false)
		}
	}
	return result(rest, false)
}

func withoutAdverb(text string) string {
	word, rest, spaced := strings.Cut(text, " ")
	if spaced && slices.Contains(adverbs.Entries(), word) {
		return rest
	}
	return text
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// isValueByte is false from the lead byte of U+0800 on, since Chinese and Japanese prose follows a value without a space.
func isValueByte(c byte) bool {
	const threeByteLead = 0xE0
	return c > ' ' && c < threeByteLead && !isQuote(c) && c != '\\'
}

// valueAt returns the word at an offset, and the length to hide: in quotes, that includes any further words.
func valueAt(text string, start int) (value string, length int) {
	window := text[start:min(len(text), start+maxValue)]
	end := 0
	for end < len(window) && isValueByte(window[end]) {
		end++
	}
	for start+end < len(text) && end > 0 && !utf8.RuneStart(text[start+end]) {
		end--
	}
	value, _, _ = strings.Cut(window[:end], "</")
	if start > 0 && isQuote(text[start-1]) {
		quoted, _, closed := strings.Cut(window, text[start-1:start])
		if closed && !strings.ContainsAny(quoted, "\n\\") {
			return value, len(quoted)
		}
	}
	// In a query or a connection string, the next pair ends the value.
	cut := strings.IndexAny(value, "&;")
	if cut > 0 && strings.Contains(value[cut:], "=") {
		value = value[:cut]
	}
	value = strings.TrimRight(value, ".,;:)]}*|")
	return value, len(value)
}
