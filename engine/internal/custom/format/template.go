package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom/declared"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Template is a Markdown file whose headings a handoff must have, in order.
type Template struct {
	Text     string
	headings []heading
}

type heading struct {
	// title is the heading as the template has it, and line the same with its "#" marks.
	title, line string
	words       []string
	// goesOn lets more words follow: the heading is the title, or has a slot such as "{{date}}".
	goesOn bool
}

func parseTemplate(text string) (*Template, error) {
	file := tree.Parse("template.md", []byte(text))
	sections := sectionsOf(file)
	if len(sections) == 0 {
		return nil, errors.New("it has no heading; write it in Markdown, with headings such as \"## Next steps\"")
	}
	template := &Template{Text: text}
	hasTitle := len(sections) == 1 || !slices.ContainsFunc(sections[1:], func(node *tree.Node) bool { return node.Level == 1 })
	for i, section := range sections {
		fixed := beforeSlot(section.Key)
		words := declared.WordsOfTitle(fixed)
		if len(words) == 0 {
			continue // the writer chooses all of it
		}
		template.headings = append(template.headings, heading{
			title: section.Key, line: strings.TrimSpace(strings.Repeat("#", int(section.Level)) + " " + section.Key), words: words,
			goesOn: fixed != section.Key || i == 0 && section.Level == 1 && hasTitle,
		})
	}
	return template, nil
}

func beforeSlot(title string) string {
	if at := strings.IndexAny(title, "{<[$"); at >= 0 {
		title = title[:at]
	}
	title, _, _ = strings.Cut(title, "YYYY")
	return title
}

func sectionsOf(file *tree.File) []*tree.Node {
	var sections []*tree.Node
	for node := range file.Root.All() {
		if node.Kind == tree.Section {
			sections = append(sections, node)
		}
	}
	return sections
}

func (h heading) fits(section *tree.Node) bool {
	if !h.goesOn {
		return declared.IsTitled(section.Key, h.words)
	}
	words := declared.WordsOfTitle(section.Key)
	return slices.Equal(words[:min(len(words), len(h.words))], h.words)
}

func (t *Template) check(file *tree.File) []handoff.Departure {
	sections := slices.DeleteFunc(sectionsOf(file), func(section *tree.Node) bool {
		return !slices.ContainsFunc(t.headings, func(h heading) bool { return h.fits(section) })
	})
	paired := t.pair(sections)
	var departures []handoff.Departure
	for i, wanted := range t.headings {
		if paired[i] != nil {
			continue
		}
		stray := slices.IndexFunc(sections, func(section *tree.Node) bool { return wanted.fits(section) && !slices.Contains(paired, section) })
		if stray < 0 {
			message := fmt.Sprintf("the section %s is missing; add %s%s", prose.Quote(wanted.title), prose.Quote(wanted.line), t.placeOf(i))
			departures = append(departures, handoff.Departure{Message: message})
			continue
		}
		paired[i] = sections[stray]
		message := fmt.Sprintf("the section %s is out of the template's order; put it%s", prose.Quote(wanted.title), t.placeOf(i))
		departures = append(departures, handoff.Departure{Node: sections[stray], Message: message})
	}
	return departures
}

// placeOf says where a heading belongs, as the end of a sentence.
func (t *Template) placeOf(index int) string {
	if index == 0 {
		return " first"
	}
	return " after " + prose.Quote(t.headings[index-1].title)
}

// pair gives each heading its section, or nil, so that as many as possible are in order. One moved section is then one finding.
func (t *Template) pair(sections []*tree.Node) []*tree.Node {
	// most[i][j] is the number of pairs that the headings from i and the sections from j can make.
	most := make([][]int, len(t.headings)+1)
	for i := range most {
		most[i] = make([]int, len(sections)+1)
	}
	for i, wanted := range slices.Backward(t.headings) {
		for j, section := range slices.Backward(sections) {
			most[i][j] = max(most[i+1][j], most[i][j+1])
			if wanted.fits(section) {
				most[i][j] = most[i+1][j+1] + 1
			}
		}
	}
	paired := make([]*tree.Node, len(t.headings))
	for i, j := 0, 0; i < len(t.headings) && j < len(sections); {
		switch {
		case t.headings[i].fits(sections[j]):
			paired[i] = sections[j]
			i, j = i+1, j+1
		case most[i][j+1] >= most[i+1][j]:
			j++
		default:
			i++
		}
	}
	return paired
}
