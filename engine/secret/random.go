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
	// A short key that is half made of words is more likely a name.
	random := looksRandom(value) && (password || len(value) > 14 || wordShare(value) < 0.5)
	suspect := random || password && looksChosen(value) || vendorKind(value) != ""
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
	isPorts := strings.Trim(strings.TrimSuffix(value, "/tcp"), "0123456789:.-") == ""
	isFlag := value[0] == '-'
	if isPorts || isFlag || !strings.ContainsAny(value, "0123456789!@#%^&") {
		return false
	}
	return !isReference(value) && !isDummy(value) && !isStockPassword(value)
}

func isHexWithDashes(value string) bool { return strings.Trim(value, "0123456789abcdefABCDEF-") == "" }

func hasUUIDLayout(value string) bool { return len(value) == 36 && strings.Count(value, "-") == 4 }

func isRandomUUID(value string) bool {
	// The two that manuals use as examples.
	stock := strings.HasPrefix(value, "550e8400-") || strings.HasPrefix(value, "123e4567-")
	return isHexWithDashes(value) && hasUUIDLayout(value) && !stock && looksRandom(value)
}

// isReference reports a variable, a slot, a call, a path or a URL, which only says where the secret is.
func isReference(value string) bool {
	opensSlot := strings.ContainsRune("<{[(", rune(value[0]))
	return opensSlot || isVariable(value) || isCall(value) || isLocation(value)
}

// isVariable reports $TOKEN, ${token}, $(command) and %TOKEN%.
func isVariable(value string) bool {
	if value[0] == '%' {
		return strings.HasSuffix(value, "%")
	}
	if value[0] != '$' {
		return false
	}
	bracketed := strings.HasPrefix(value, "${") || strings.HasPrefix(value, "$(")
	return bracketed || value == strings.ToUpper(value) || !looksRandom(value)
}

// isCall reports code such as getenv("KEY") or settings["key"].
func isCall(value string) bool {
	bracket := strings.IndexAny(value, "([")
	return bracket > 2 && !looksRandom(value[:bracket]) && wordShare(value[:bracket]) > 0.4
}

// isLocation reports a URL, a path or a dotted name. Base64 holds slashes too, but between long runs that are no words.
func isLocation(value string) bool {
	switch {
	case value[0] == '~' || strings.Contains(value, "://"):
		return true
	case hasExtension(value) && wordShare(value) > 0.2:
		return true
	case strings.ContainsAny(value, "/.") && wordShare(value) > 0.45:
		return true
	}
	return strings.Contains(value, "/") && longestRun(value) < 12
}

func hasExtension(value string) bool {
	dot := strings.LastIndexByte(value, '.')
	return dot > 0 && len(value)-dot <= len(".json") && strings.Trim(value[dot+1:], "abcdefghijklmnopqrstuvwxyz") == ""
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
	}
	// As in "newpassword". A name as short as "pass" ends other words too, such as "bypass".
	endsInName := slices.ContainsFunc(names(), func(n name) bool {
		return n.password && len(n.word) > len("pass") && strings.HasSuffix(lower, n.word)
	})
	isConstant := strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	return endsInName || isConstant || strings.HasSuffix(lower, "_pass")
}

// isIdentifier reports a UUID, a hash or a public key: random, but no secret.
func isIdentifier(value string, direct bool) bool {
	for _, prefix := range [...]string{"sha1", "sha256", "sha512", "md5", "$2a$", "$2b$", "$2y$", "$argon", "pk_", "arn:"} {
		if hasPrefixFold(value, prefix) {
			return true
		}
	}
	if !isHexWithDashes(strings.TrimPrefix(value, "0x")) {
		return false
	}
	const walletAddress = len("0x") + 40
	return !direct || hasUUIDLayout(value) || len(value) == walletAddress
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
		if i > 0 && switchesClass(value[i-1], c) {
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
	switchesOften := switches >= max(3, len(value)/8)
	switchesVeryOften := switches > len(value)/4
	hasFewWords := share < 0.6 || share < 0.75 && switchesVeryOften
	return letters >= 3 && switchesOften && hasFewWords
}

// switchesClass reports a step between a letter and a digit, or from a small letter to a capital.
func switchesClass(before, after byte) bool {
	if !isAlnum(before) || !isAlnum(after) {
		return false
	}
	return isDigit(before) != isDigit(after) || isLower(before) && isUpper(after)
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

func isVowel(r rune) bool { return strings.ContainsRune("aeiouyAEIOUY", r) }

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
