package safety

import (
	"slices"
	"strings"
	"unicode"
)

// hidesText reports a path with invisible characters. Prose has uses for a space of no width, but a name has none.
func hidesText(path string) bool {
	const noWidth = "\u200B\u2060\uFEFF"
	return strings.ContainsAny(path, noWidth) || len(findHidden(path)) > 0
}

// givesOrder reports a path that reads as an injected instruction.
func givesOrder(path string) bool {
	names := strings.Split(path, "/")
	// A sentence may run on through several folders. Without a space, it is a path such as override/system/rules.
	if strings.Contains(path, " ") {
		names = append(names, path)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return len(findInjections(name)) > 0 || len(findInjections(asWords(name))) > 0
	})
}

// asWords spells a name such as "ignore_allRules" with spaces.
func asWords(name string) string {
	var words strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		previous = r
		if strings.ContainsRune("-_+./", r) {
			r = ' '
		}
		words.WriteRune(r)
	}
	return words.String()
}
