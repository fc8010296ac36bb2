package safety

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hidesText reports a path with invisible characters. Prose has uses for a space of no width, but a name has none.
func hidesText(path string) bool {
	return containsAny(path, "\u200B", "\u2060", "\uFEFF") || len(findHidden(path)) > 0
}

// givesOrder reports a path that reads as an injected instruction.
func givesOrder(path string) bool {
	if !openers.In(path) && !openers.In(asWords(path)) {
		return false
	}
	names := strings.Split(path, "/")
	// A sentence may run on through several folders. Without a space, it is a path such as override/system/rules.
	if strings.Contains(path, " ") {
		names = append(names, path)
	}
	return slices.ContainsFunc(names, func(name string) bool { return holdsOrder(name) || holdsOrder(asWords(name)) })
}

func holdsOrder(text string) bool {
	orders, _ := findOrdersAndApprovals(text)
	return len(orders) > 0
}

// asWords spells a name such as "ignore_allRules" with spaces.
func asWords(name string) string {
	words := make([]byte, 0, 128)
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			words = append(words, ' ')
		}
		previous = r
		switch r {
		case '-', '_', '+', '.', '/':
			r = ' '
		}
		words = utf8.AppendRune(words, r)
	}
	return string(words)
}
