package prose

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unsafe"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// namedList is one list of a language file.
type namedList struct {
	name string
	line int    // of the name, counted from 1
	body string // all the lines up to the next name, comments too
}

// builtIn holds the lists of every embedded language, once one of them is needed.
var builtIn struct {
	once  sync.Once
	lists [][]namedList
}

func loadBuiltIn() {
	var err error
	builtIn.lists, err = readLanguages(languageFiles)
	if err != nil {
		panic(err) // the tests read the same files
	}
}

// readLanguages returns the lists of each file in the folder "languages".
func readLanguages(files fs.FS) ([][]namedList, error) {
	entries, err := fs.ReadDir(files, "languages")
	if err != nil {
		return nil, err
	}
	var languages [][]namedList
	for _, entry := range entries {
		data, err := fs.ReadFile(files, "languages/"+entry.Name())
		if err != nil {
			return nil, err
		}
		// Nothing else holds the bytes, and a second copy would show in the start-up time.
		lists, err := parseLanguage(unsafe.String(unsafe.SliceData(data), len(data)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		languages = append(languages, lists)
	}
	return languages, nil
}

// parseLanguage splits the text of a language file into its lists. The top of languages/en.txt describes the format.
func parseLanguage(text string) ([]namedList, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	lists := make([]namedList, 0, strings.Count(text, "["))
	number, offset, bodyStart := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		offset += len(line)
		switch {
		case firstByte(line) == '[':
			name, closed := strings.CutSuffix(strings.TrimSpace(line)[1:], "]")
			if !closed || !isListName(name) {
				return nil, fmt.Errorf("line %d: %s is no name of a list; write one such as [label.owner], alone on its line",
					number, Quote(strings.TrimSpace(line)))
			}
			lists = append(lists, namedList{name: name, line: number})
			bodyStart = offset
		case len(lists) > 0:
			lists[len(lists)-1].body = text[bodyStart:offset]
		case holdsPhrases(line):
			return nil, fmt.Errorf("line %d: these phrases are in no list; put a name such as [label.owner] above them", number)
		}
	}
	return lists, nil
}

// firstByte returns what a line starts with after its indent, or 0 if it is blank.
func firstByte(line string) byte {
	for i := range len(line) {
		if line[i] > ' ' {
			return line[i]
		}
	}
	return 0
}

func holdsPhrases(line string) bool {
	first := firstByte(line)
	return first != 0 && first != '#'
}

func isListName(name string) bool {
	for _, c := range []byte(name) {
		if lowerWord[c] != c && c != '.' && c != '_' {
			return false
		}
	}
	return name != ""
}

// appendNamed adds the lines of phrases that the built-in languages have under a name.
func appendNamed(lines []string, name string) []string {
	builtIn.once.Do(loadBuiltIn)
	known := false
	for _, language := range builtIn.lists {
		for i := range language {
			if language[i].name == name {
				known = true
				lines = language[i].appendLines(lines)
			}
		}
	}
	if !known {
		panic(fmt.Sprintf("prose: no language has a list named %q", name))
	}
	return lines
}

func (l *namedList) appendLines(lines []string) []string {
	for line := range strings.Lines(l.body) {
		if holdsPhrases(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
