package cite

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

func (f *finder) paths(whole sentence) {
	for i, w := range whole.words {
		name, line, certainty := readPath(w)
		if certainty == noPath {
			continue
		}
		s, made := whole, whole.ticksOff(i)
		if made {
			s.done, s.optional = true, s.unreal
		}
		said := s.read(i)
		if said.unmade {
			f.absent[path.Base(name)] = true
		}
		opensEntry := s.listed && i == 0
		firm := certainty == surePath || certainty == bareName && (opensEntry || made && w.code) && prose.IsSourceFile(name)
		f.add(handoff.Citation{
			Value: s.value(w, name), Kind: handoff.PathCitation, Line: max(line, s.linesNear(i).last), Done: said.done,
			Optional: !firm || s.optional || said.excused || said.planned || w.command,
			Planned:  firm && (s.optional || said.planned) && !s.unreal && !said.excused && !w.command,
			Loose:    !w.code && !w.link && strings.Count(name, "/") == 1 && !slices.Contains(sourceFolders, path.Dir(name)),
		})
	}
}

var (
	lineWords   = prose.Named("path.line")
	lineJoiners = prose.Named("path.line_of")
)

// linesNear reads "line 12 of PATH", "PATH line 12" and "PATH (lines 10-20)".
func (s sentence) linesNear(i int) lineRange {
	for _, at := range [...]int{i + 1, i - 3} {
		if isOneOf(strings.ToLower(s.word(at)), lineWords) && (at > i || isOneOf(s.word(i-1), lineJoiners)) {
			_, lines := cutLines(":" + s.word(at+1))
			return lines
		}
	}
	return lineRange{}
}

// listing reads a code block that lists files, one at the start of each line.
func (f *finder) listing(block *tree.Node, outer context) {
	var found []handoff.Citation
	offset, lines := 0, 0
	for line := range strings.Lines(block.Text) {
		first, _, _ := strings.Cut(strings.TrimRight(line, "\n"), " ")
		if first != "" {
			lines++
		}
		name, _, certainty := readPath(word{text: first, code: true})
		if certainty == surePath && withSlashes(word{text: first, code: true}) == name {
			found = append(found, handoff.Citation{
				Value: handoff.Value{Text: name, Node: block.Part(offset, offset+len(first))},
				Kind:  handoff.PathCitation, Optional: outer.optional || unmaking.In(line[len(first):]), Done: outer.done,
			})
		}
		offset += len(line)
	}
	if len(found) >= 2 && 3*len(found) >= 2*lines {
		for _, citation := range found {
			f.add(citation)
		}
	}
}

type certainty uint8

const (
	noPath    certainty = iota
	maybePath           // counts if it exists
	bareName            // a file name without a folder
	surePath
)

func readPath(w word) (name string, line int, c certainty) {
	if len(w.text) > longestWord || !strings.Contains(w.text, ".") && !strings.Contains(w.text, "/") {
		return "", 0, noPath
	}
	name, lines := cutLines(withSlashes(w))
	line = lines.last
	if unescaped, err := url.PathUnescape(name); w.link && err == nil {
		name = unescaped
	}
	name = strings.TrimPrefix(name, "./")
	if !isRelativePath(name) {
		return "", 0, noPath
	}
	folder, base := path.Split(name)
	switch {
	case folder == "" && !prose.IsFileName(base):
		return "", 0, noPath
	case isIllustration(name) || leadsElsewhere(folder):
		return name, line, maybePath
	case folder == "" && (w.link || line > 0):
		return name, line, surePath
	case folder == "":
		return name, line, bareName
	case prose.IsFileName(base), base == "" && w.link:
		return name, line, surePath
	}
	return name, line, maybePath
}

// isRelativePath rules out a pattern, a variable, a flag, a URL, a path that is cut short, and one from the root or a home.
func isRelativePath(name string) bool {
	if strings.Trim(name, "./") == "" || strings.ContainsAny(name[:1], "/~@-") {
		return false
	}
	if strings.Contains(name, "...") || strings.Contains(name, "//") {
		return false
	}
	return !strings.ContainsAny(name, "*?{}<>$\\=:\"'`,#%!&\x00\n") && !strings.Contains(name, "…") && !strings.Contains(name, "→")
}

// withSlashes spells a Windows path, such as src\a.go or src\\a.go, as git does.
// It leaves alone a backslash that escapes something, as in Markdown's a\_b.go or the pattern a\.go.
func withSlashes(w word) string {
	if !strings.Contains(w.text, `\`) {
		return w.text
	}
	markdownEscape := strings.Contains(w.text, `\_`) && (!w.code || strings.Contains(w.text, "/"))
	escapedDot := strings.HasSuffix(w.text, `\`+path.Ext(w.text)) && path.Ext(w.text) != ""
	if markdownEscape || escapedDot || strings.ContainsAny(w.text, "^+") {
		return w.text
	}
	return strings.ReplaceAll(strings.ReplaceAll(w.text, `\\`, "/"), `\`, "/")
}

// lineRange is the lowest and the highest of the cited lines, or zero.
type lineRange struct{ first, last int }

// cutLines takes off what points into a file: ":12", ":10-20", ":12:5", "#L10-L20", "::test" or "#anchor".
func cutLines(text string) (name string, lines lineRange) {
	cut := strings.IndexAny(text, ":#")
	if cut < 0 || strings.HasPrefix(text[cut:], "://") {
		return text, lines
	}
	name, place := text[:cut], strings.TrimPrefix(text[cut+1:], "L")
	if text[cut] == '#' && !strings.HasPrefix(text[cut:], "#L") {
		return name, lines
	}
	place, _, _ = strings.Cut(place, ":")
	for number := range strings.FieldsFuncSeq(place, func(r rune) bool { return r == '-' || r == '–' || r == ',' || r == 'L' }) {
		if value, err := strconv.Atoi(number); err == nil {
			lines = lineRange{min(cmp.Or(lines.first, value), value), max(lines.last, value)}
		}
	}
	return name, lines
}

var sourceFolders = []string{
	"src", "lib", "app", "cmd", "pkg", "internal", "docs", "doc", "test", "tests", "spec", "scripts", "config", "api",
	"web", "tools", "notes",
}

func isOneOf(word string, list *prose.Phrases) bool { return slices.Contains(list.Entries(), word) }

var illustrations = prose.Named("path.illustration")

// isIllustration reports a made-up name, a pattern such as Ep_XX, or a framework.
func isIllustration(name string) bool {
	return illustrations.In(name) || strings.Contains(name, "XX") || strings.ContainsAny(name, "[]()")
}

// products holds the folders that a build or a run fills.
var products = []string{
	"node_modules", "dist", "build", "target", "out", "output", "outputs", "bin", "obj", "coverage", "tmp", "temp", "logs",
	".venv", "venv", "__pycache__", ".next", ".cache", "cache", ".git", "site-packages", "vendor", "artifacts", "results",
}

// leadsElsewhere reports a folder that is a host, build output, or a file in a list such as "go.mod/go.sum".
func leadsElsewhere(folder string) bool {
	for i, part := range strings.Split(strings.TrimSuffix(folder, "/"), "/") {
		if prose.IsFileName(part) || slices.Contains(products, part) || i == 0 && strings.Index(part, ".") > 0 {
			return true
		}
	}
	return false
}
