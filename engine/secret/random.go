package secret

import (
	"slices"
	"strings"
)

func isSecretValue(value string, password, direct bool) bool {
	least := 12
	if password {
		least = 8
	}
	if len(value) < least {
		return false
	}
	suspect := looksRandom(value) && (password || len(value) > 14 || wordShare(value) < 0.5) || password && looksChosen(value) || vendorKind(value) != ""
	return suspect && !isReference(value) && !isDummy(value) && !isIdentifier(value, direct)
}

// isGivenPassword judges a value in a place that holds nothing but passwords, so it need not look random.
// A plain word still passes, since it may be prose, as in "the --password flag".
func isGivenPassword(value string) bool {
	if len(value) < 6 {
		return false
	}
	if isSecretValue(value, true, true) {
		return true
	}
	ports := strings.Trim(strings.TrimSuffix(value, "/tcp"), "0123456789:.-") == ""
	mixed := strings.ContainsAny(value, "0123456789!@#%^&")
	return mixed && !ports && value[0] != '-' && !isReference(value) && !isDummy(value) && !isStockPassword(value)
}

func isRandomUUID(value string) bool {
	hex := strings.Trim(value, "0123456789abcdefABCDEF-") == ""
	// The two that manuals use as examples.
	stock := strings.HasPrefix(value, "550e8400-") || strings.HasPrefix(value, "123e4567-")
	return hex && len(value) == 36 && strings.Count(value, "-") == 4 && !stock && looksRandom(value)
}

// isReference reports a variable, a slot, a call, a path or a URL, which only says where the secret is.
func isReference(value string) bool {
	variable := value[0] == '$' && (strings.ContainsAny(value[1:min(2, len(value))], "{(") || value == strings.ToUpper(value) || !looksRandom(value))
	dot := strings.LastIndexByte(value, '.')
	extension := dot > 0 && len(value)-dot <= 5 && strings.Trim(value[dot+1:], "abcdefghijklmnopqrstuvwxyz") == ""
	call := strings.IndexAny(value, "([")
	return variable || strings.ContainsRune("<{[(~", rune(value[0])) || value[0] == '%' && strings.HasSuffix(value, "%") ||
		strings.Contains(value, "://") || extension && wordShare(value) > 0.2 || call > 2 && !looksRandom(value[:call]) && wordShare(value[:call]) > 0.4 ||
		(strings.Contains(value, "/") || strings.Contains(value, ".")) && wordShare(value) > 0.45 || strings.Contains(value, "/") && longestRun(value) < 12
}

func longestRun(value string) int {
	longest := 0
	for at := 0; at < len(value); at++ {
		end := runEnd(value, at, len(value), "")
		longest, at = max(longest, end-at), end
	}
	return longest
}

func isDummy(value string) bool {
	lower := strings.ToLower(value)
	return strings.Trim(lower, lower[:1]+"-_") == "" || containsAny(lower,
		"example", "xxxxx", "your", "dummy", "fake", "sample", "placeholder", "changeme", "change_me", "change-me",
		"redacted", "replace", "***", "...", "…", "notreal", "not-a-real", "p@ssw0rd")
}

func isStockPassword(value string) bool {
	lower := strings.ToLower(value)
	switch strings.Trim(strings.TrimPrefix(lower, "my"), "_-0123") {
	case "pass", "pwd", "pw", "secret", "token", "postgres", "root", "admin", "guest", "test", "dev", "bar", "xxx", "xxxx", "key", "senha", "":
		return true
	default:
		return slices.ContainsFunc(names(), func(n name) bool { return n.password && len(n.word) > 4 && strings.HasSuffix(lower, n.word) }) || strings.HasSuffix(lower, "_pass") ||
			strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	}
}

// isIdentifier reports a UUID, a hash or a public key: random, but no secret.
func isIdentifier(value string, direct bool) bool {
	hex := strings.Trim(strings.TrimPrefix(value, "0x"), "0123456789abcdefABCDEF-") == ""
	uuid := hex && len(value) == 36 && strings.Count(value, "-") == 4
	for _, prefix := range [...]string{"sha1", "sha256", "sha512", "md5", "$2a$", "$2b$", "$2y$", "$argon", "pk_", "arn:"} {
		if hasPrefixFold(value, prefix) {
			return true
		}
	}
	return uuid || hex && (!direct || len(value) == 42)
}

// looksRandom reports a value that keeps switching among digits, capitals and small letters, and is not made of words.
func looksRandom(value string) bool {
	switches, letters, digits := 0, 0, 0
	for i := range len(value) {
		c := value[i]
		if isDigit(c) {
			digits++
		} else if isAlnum(c) {
			letters++
		}
		if i > 0 && isAlnum(c) && isAlnum(value[i-1]) && (isDigit(c) != isDigit(value[i-1]) || isUpper(c) && isLower(value[i-1])) {
			switches++
		}
	}
	if switches == 0 {
		return letters >= 14 && letters == len(value) && consonantRun(value) >= 6
	}
	if switches < 2 {
		return false
	}
	share := wordShare(value)
	switch {
	case digits == 0:
		return letters >= 12 && switches >= letters/5 && share < 0.5
	case share > 0.25 && strings.Count(value, "-")+strings.Count(value, "_") >= 2 && value == strings.ToLower(value):
		return false // a name such as k8s-tls-secret-v2
	}
	return letters >= 3 && switches >= max(3, len(value)/8) && (share < 0.6 || share < 0.75 && switches > len(value)/4)
}

// looksChosen reports a password made to please a complexity rule.
func looksChosen(value string) bool {
	return strings.ContainsAny(value, "!@#$%^&*?") && strings.ContainsAny(value, "0123456789") &&
		value != strings.ToLower(value) && value != strings.ToUpper(value)
}

// wordShare returns the share of the letters and digits that lie in pronounceable words.
func wordShare(value string) float64 {
	inWords, total := 0, 0
	for i := 0; i < len(value); {
		end := i + 1
		for isAlnum(value[i]) && !isDigit(value[i]) && end < len(value) && isLower(value[end]) {
			end++
		}
		if isAlnum(value[i]) {
			total += end - i
		}
		if end-i >= 3 && pronounceable(value[i:end]) {
			inWords += end - i
		}
		i = end
	}
	return float64(inWords) / float64(max(total, 1))
}

func isVowel(r rune) bool {
	r |= 0x20
	return r == 'a' || r == 'e' || r == 'i' || r == 'o' || r == 'u' || r == 'y'
}

func consonantRun(word string) int {
	longest := 0
	for run := range strings.FieldsFuncSeq(word, isVowel) {
		longest = max(longest, len(run))
	}
	return longest
}

func pronounceable(word string) bool {
	vowels := 0
	for _, r := range word {
		if isVowel(r) {
			vowels++
		}
	}
	return vowels*5 >= len(word) && consonantRun(word) <= 3
}
