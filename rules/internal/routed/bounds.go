package routed

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// patternsOf reads one of a work packet's lists of files, folders and globs.
func patternsOf(list string) (patterns []string) {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for line := range strings.Lines(list) {
		words := strings.FieldsFunc(line, isSeparator)
		if len(words) > 1 && isListMarker(words[0]) && !strings.HasPrefix(strings.TrimSpace(line), "*,") {
			words = words[1:]
		}
		inAside := false
		for _, word := range words {
			// A remark such as "(new file)" is no path, but "(shop)/cart" is one.
			inAside = inAside || word[0] == '(' && !strings.Contains(word, ")/")
			if inAside {
				inAside = !strings.Contains(word, ")")
			} else if pattern := cleanPattern(word); pattern != "" {
				patterns = append(patterns, pattern)
			}
		}
	}
	if len(patterns) > 0 && strings.EqualFold(patterns[0], "none") {
		return nil
	}
	return patterns
}

// isListMarker reports the "-" or "12." that opens an item of a nested list.
func isListMarker(word string) bool {
	return len(word) <= len("12.") && strings.Trim(word, "-*+.)0123456789") == ""
}

var scopeFillers = prose.Named("routed.scope_filler")

// cleanPattern gives all spellings of a folder one form: src, ./src/, src/* and src/** are the same.
func cleanPattern(word string) string {
	word = strings.Trim(word, "`\"'")
	if word == "." || word == "./" {
		return "*"
	}
	word = strings.ReplaceAll(strings.TrimRight(word, "`\"'.:"), `\`, "/")
	word = strings.TrimPrefix(strings.TrimPrefix(word, "./"), "/")
	folder := strings.TrimRight(word, "/*")
	if folder != "" && strings.HasPrefix(word[len(folder):], "/") {
		return folder
	}
	if word == "-" || word == "—" || word == "&" || slices.Contains(scopeFillers.Entries(), word) {
		return ""
	}
	return word
}

// narrowness returns how closely the best of the patterns fits a file, or -1 if none does.
// The file's own name is the narrowest; among the rest, the one that spells out more of the path.
func narrowness(patterns []string, file string) int {
	best := -1
	for _, pattern := range patterns {
		if pattern == file {
			return math.MaxInt
		}
		spelt := len(pattern) - strings.Count(pattern, "*") - strings.Count(pattern, "?")
		if spelt < best {
			continue
		}
		switch {
		case matches(pattern, file):
			best = spelt
		case strings.HasPrefix(file, pattern+"/") || matches(pattern+"/*", file):
			best = spelt + len("/")
		}
	}
	return best
}

// matches hides the slashes from path.Match, so that * crosses them. "**/" may also stand for no folder.
func matches(glob, file string) bool {
	flat := func(name string) string { return strings.ReplaceAll(name, "/", "\x00") }
	if ok, _ := path.Match(flat(glob), flat(file)); ok { // a malformed glob matches nothing
		return true
	}
	return strings.Contains(glob, "**/") && matches(strings.ReplaceAll(glob, "**/", ""), file)
}
