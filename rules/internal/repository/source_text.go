package repository

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
)

// nearLines is how far a cited line may be off. Small edits and a comment above a function move it that far.
const nearLines = 15

// sourceText knows of a program only its words and its indentation, as no parser fits every language.
type sourceText struct {
	text  string
	lines []string
	// passesOn says that the file passes on all of another's names, and so may have any.
	passesOn bool
	// byName keeps the answers of mentions, and ends those of blockEnd.
	byName map[string][]int
	ends   map[int]int
}

func newSourceText(text string) *sourceText {
	return &sourceText{
		text: text, lines: slices.Collect(strings.Lines(text)), byName: map[string][]int{}, ends: map[int]int{},
		passesOn: strings.Contains(text, "export * from") || strings.Contains(text, " import *\n"),
	}
}

// bearsOut reports whether a name may be where it is said to be. A line past the end has a rule of its own.
func (s *sourceText) bearsOut(symbol handoff.Assertion) bool {
	mentions := s.mentions(symbol.Text)
	if len(mentions) == 0 {
		return s.passesOn
	}
	if symbol.LastLine == 0 || symbol.LastLine > len(s.lines) {
		return true
	}
	return slices.ContainsFunc(mentions, func(line int) bool {
		return line-nearLines <= symbol.LastLine && symbol.FirstLine <= s.blockEnd(line)+nearLines
	})
}

// mentions returns the numbers of the lines that hold a name.
func (s *sourceText) mentions(name string) []int {
	found, known := s.byName[name]
	if !known && strings.Contains(s.text, name) {
		for i, line := range s.lines {
			if strings.Contains(line, name) {
				found = append(found, i+1)
			}
		}
	}
	s.byName[name] = found
	return found
}

// blockEnd returns the last line that may belong to what starts on the given one. That is the line before the next
// statement which is indented no deeper, or the closing bracket. Strings of several lines are passed over.
func (s *sourceText) blockEnd(start int) int {
	if end, known := s.ends[start]; known {
		return end
	}
	depth, quotes := indentOf(s.lines[start-1]), longQuotes(s.lines[start-1])
	end := start
	for ; end < len(s.lines); end++ {
		line := s.lines[end]
		if quotes%2 == 0 && indentOf(line) <= depth && endsBlock(strings.TrimSpace(line)) {
			break
		}
		quotes += longQuotes(line)
	}
	s.ends[start] = end
	return end
}

// endsBlock is false for what stands at a function's own depth inside it: a label, a comment, the rest of its signature.
func endsBlock(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLetter(first) && strings.ContainsAny(line, "({=") || slices.Contains([]string{"}", "};", "end"}, line)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func longQuotes(line string) int {
	return strings.Count(line, "`") + strings.Count(line, `"""`) + strings.Count(line, "'''")
}
