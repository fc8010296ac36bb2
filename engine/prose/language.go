package prose

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// namedList is one list of a language file.
type namedList struct {
	name string
	line int    // of the name in its file
	body []byte // all the lines up to the next name, comments too
}

// builtIn returns the bodies that the embedded languages have under each name.
var builtIn = sync.OnceValue(func() map[string][][]byte {
	bodies, err := readLanguages(languageFiles)
	if err != nil {
		panic(err) // the tests read the same files
	}
	return bodies
})

// readLanguages joins the lists of the files in the folder "languages".
func readLanguages(files fs.FS) (map[string][][]byte, error) {
	entries, err := fs.ReadDir(files, "languages")
	if err != nil {
		return nil, err
	}
	bodies := map[string][][]byte{}
	for _, entry := range entries {
		data, err := fs.ReadFile(files, "languages/"+entry.Name())
		if err != nil {
			return nil, err
		}
		lists, err := parseLanguage(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		for _, list := range lists {
			bodies[list.name] = append(bodies[list.name], list.body)
		}
	}
	return bodies, nil
}

// parseLanguage splits the text of a language file into its lists. The top of languages/en.txt describes the format.
func parseLanguage(text []byte) ([]namedList, error) {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	lists := make([]namedList, 0, bytes.Count(text, []byte("[")))
	number, offset, bodyStart := 0, 0, 0
	for line := range bytes.Lines(text) {
		number, offset = number+1, offset+len(line)
		line = bytes.TrimSpace(line)
		switch {
		case bytes.HasPrefix(line, []byte("[")):
			name, closed := strings.CutSuffix(string(line[1:]), "]")
			if !closed || name == "" {
				return nil, fmt.Errorf("line %d: %s is no name of a list; write one such as [label.owner], alone on its line",
					number, Quote(string(line)))
			}
			lists, bodyStart = append(lists, namedList{name: name, line: number}), offset
		case len(lists) > 0:
			lists[len(lists)-1].body = text[bodyStart:offset]
		case holdsPhrases(line):
			return nil, fmt.Errorf("line %d: these phrases are in no list; put a name such as [label.owner] above them", number)
		}
	}
	return lists, nil
}

// holdsPhrases reports a trimmed line that is neither blank nor a comment.
func holdsPhrases(line []byte) bool { return len(line) > 0 && line[0] != '#' }

// textOf returns the phrases that the built-in languages and the added lists have under a name, separated by "|".
func textOf(name string, added []namedList) string {
	bodies, known := builtIn()[name]
	if !known {
		panic(fmt.Sprintf("prose: no language has a list named %q", name))
	}
	for _, list := range added {
		if list.name == name {
			bodies = append(slices.Clip(bodies), list.body)
		}
	}
	var text strings.Builder

	for _, body := range bodies {
		for line := range bytes.Lines(body) {
			if line := bytes.TrimSpace(line); holdsPhrases(line) {
				text.Write(line)
				text.WriteByte('|')
			}
		}
	}
	return text.String()
}

// Languages is the built-in languages together with those that one project adds.
// Nil stands for the built-in ones alone. It does not change, and is safe for concurrent use.
type Languages struct {
	added []namedList
	// extended holds, for each set that was asked for, the same set with the added phrases.
	extended sync.Map
}

// retiredLists holds names that teams' language files may have, and that no code asks for.
var retiredLists = []string{"blocker.stopping", "history.reading", "history.sequel", "label.verdict", "step.alternative"}

// With returns the languages and one more, from the text of a file in the form of languages/en.txt.
// An error starts with the number of the line, as in "line 3: ".
func (l *Languages) With(text string) (*Languages, error) {
	lists, err := parseLanguage([]byte(text))
	if err != nil {
		return nil, err
	}
	known := slices.Sorted(maps.Keys(builtIn()))
	for _, list := range lists {
		if !slices.Contains(known, list.name) && !slices.Contains(retiredLists, list.name) {
			return nil, fmt.Errorf("line %d: there is no list named %s%s", list.line, Quote(list.name), Suggest(list.name, known))
		}
	}
	if l != nil {
		lists = slices.Concat(l.added, lists)
	}
	return &Languages{added: lists}, nil
}

// Extend returns a set that [Named] has made, with the phrases that the added languages have in its lists.
// The result is kept, so the set should be one that is made once.
func (l *Languages) Extend(set *Phrases) *Phrases {
	if l == nil {
		return set
	}
	extended, ok := l.extended.Load(set)
	if !ok {
		extended, _ = l.extended.LoadOrStore(set, &Phrases{lists: set.lists, named: set.named, added: l.added})
	}
	return extended.(*Phrases)
}
