package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var (
	symbolNouns = prose.Named("symbol.noun")
	// Between a name and its file, and between a file and its name.
	locatedIn = prose.Named("symbol.located_in")
	holding   = prose.Named("symbol.held_by")
	placing   = prose.Named("symbol.placing")
)

// symbols reads "`Draw()` in `a.go`", "`a.go` defines `Draw()`" and "`a.py::draw`".
func (f *finder) symbols(s sentence) {
	for i, w := range s.words {
		file, _, certainty := readPath(w)
		if certainty < bareName || w.command || !isProgram(file) {
			continue
		}
		at, name := s.symbolOf(i)
		if name == "" || !s.takesAsGiven(i, at) {
			continue
		}
		_, lines := cutLines(w.text)
		lines = cmp.Or(lines, s.linesNear(i))
		f.assert(handoff.Assertion{
			Kind: handoff.SymbolAssertion, Value: s.value(s.words[at], name), Path: file, FirstLine: lines.first, LastLine: lines.last,
		})
		// As in "`Draw()` and `Erase()` in a.go", at the start of a sentence.
		if at == 2 && at < i && joiners.In(s.word(1)) && s.symbolAt(0) != "" {
			f.assert(handoff.Assertion{Kind: handoff.SymbolAssertion, Value: s.value(s.words[0], s.symbolAt(0)), Path: file})
		}
	}
}

// symbolOf returns the name that the sentence puts in the file at i, and the word that holds it.
func (s sentence) symbolOf(i int) (at int, name string) {
	if _, inner, found := strings.Cut(s.words[i].text, "::"); found {
		return i, symbolName(inner)
	}
	const reach = 5
	for at = i - 1; at >= max(0, i-reach); at-- {
		if !s.words[at].isProse {
			between := s.prose(at+1, i)
			inBrackets := strings.Trim(s.node.Text[s.words[at].end():s.words[i].start], "` ") == "("
			name = s.symbolAt(at)
			if name != "" && (inBrackets || s.partAt(i, s.window(i)).from <= at && links(between, locatedIn)) {
				return at, name
			}
			break
		}
	}
	for at = i + 1; at < min(len(s.words), i+reach); at++ {
		if !s.words[at].isProse {
			between := s.prose(i+1, at)
			if s.words[at].opens == noPause && links(between, holding) || s.isEntryOn(i, at) {
				return at, s.symbolAt(at)
			}
			break
		}
	}
	return i, ""
}

// isEntryOn reports a sentence that opens with a file and goes on to a function, as "a.go: fixed `draw()`" and "In a.go, `draw()` ..." do.
func (s sentence) isEntryOn(file, symbol int) bool {
	opens := file == 0 || file == 1 && locatedIn.In(s.word(0))
	between := strings.Trim(s.prose(file+1, symbol), "-– ")
	return opens && strings.HasSuffix(s.words[symbol].text, ")") && (between == "" || links(between, finishedWork))
}

// links reports whether a text is one of the phrases, but for a word such as "function".
func links(text string, phrases *prose.Phrases) bool {
	if noun, found := symbolNouns.Find(text); found {
		text = text[:noun.Start] + text[noun.End:]
	}
	return isOnly(text, phrases)
}

// symbolAt returns the name in a word that is surely a function or type: by its brackets, its humps or the noun beside it.
func (s sentence) symbolAt(i int) string {
	w := s.words[i]
	_, _, certainty := readPath(w)
	name := symbolName(w.text)
	if !w.code || w.command || certainty != noPath || name == "" {
		return ""
	}
	called := strings.HasSuffix(w.text, ")")
	humped := strings.ContainsFunc(name[1:], unicode.IsUpper) && strings.ContainsFunc(name, unicode.IsLower)
	if called || humped || symbolNouns.In(s.word(i-1)) || symbolNouns.In(s.word(i+1)) {
		return name
	}
	return ""
}

// symbolName returns "draw" for "Hall.draw(rows)", and nothing for what is no identifier.
func symbolName(code string) string {
	code, _, _ = strings.Cut(code, "(")
	name := code[strings.LastIndexAny(code, ".:#")+1:]
	foreign := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if len(name) < 3 || strings.ContainsFunc(name, foreign) || unicode.IsDigit(rune(name[0])) {
		return ""
	}
	return name
}

// takesAsGiven tells "`Draw()` in a.go lays out the rows" from "Call `Draw()` in a.go", which asks for it to be put there.
func (s sentence) takesAsGiven(file, symbol int) bool {
	said := s.read(file)
	if said.excused {
		return false
	}
	first := min(file, symbol)
	lead := s.prose(s.afterLabel(first), first)
	if noun, found := symbolNouns.Find(lead); found {
		lead = lead[:noun.Start] + lead[noun.End:]
	}
	_, line, _ := readPath(s.words[file])
	// "`Draw()` (a.go)" and "a.py::draw" point to a place, whatever the verb.
	points := file == symbol || file < symbol && s.isEntryOn(file, symbol) || s.words[file].opens == weakPause
	isStated := points || said.done || onlyFillers(lead) || copulas.In(lead)
	return line > 0 && !placing.In(lead) || vouching.In(lead) || isStated && !s.ahead
}

// afterLabel returns where the clause of the i-th word starts, less any label before a colon.
func (s sentence) afterLabel(i int) int {
	start := s.clause(i).from
	for i > start && !strings.Contains(s.node.Text[s.words[i-1].end():s.words[i].start], ":") {
		i--
	}
	return i
}

// isProgram reports a file in which functions and types are written out.
func isProgram(name string) bool {
	return slices.Contains(programs, strings.TrimPrefix(path.Ext(name), "."))
}

var programs = []string{
	"go", "py", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte", "rs", "c", "h", "cc", "cpp", "hpp", "cs",
	"java", "kt", "scala", "swift", "rb", "php", "lua", "r", "R", "dart", "ex", "exs", "zig", "sh", "gd",
}
