package prose

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// namedList is one list of a language file.
type namedList struct {
	name   string
	offset int        // of the name in its file
	body   string     // all the lines up to the next name, comments too
	next   *namedList // in the same bucket of an index
}

// listIndex finds lists by name. Filling a map would take as long as reading the files.
type listIndex [256]*namedList

func (index *listIndex) bucket(name string) **namedList {
	return &index[byte(len(name))*31+name[0]*7+name[len(name)-1]]
}

// builtIn holds the lists of the embedded languages, once one of them is needed.
var builtIn struct {
	once  sync.Once
	lists *listIndex
}

func loadBuiltIn() {
	var err error
	builtIn.lists, err = readLanguages(languageFiles)
	if err != nil {
		panic(err) // the tests read the same files
	}
}

// readLanguages indexes the lists of each file in the folder "languages".
func readLanguages(files fs.FS) (*listIndex, error) {
	entries, err := fs.ReadDir(files, "languages")
	if err != nil {
		return nil, err
	}
	index := &listIndex{}
	// Each list goes in front of its namesakes, so going backwards leaves them in the order of the files.
	for _, entry := range slices.Backward(entries) {
		data, err := fs.ReadFile(files, "languages/"+entry.Name())
		if err != nil {
			return nil, err
		}
		// Nothing else holds the bytes, and a second copy would show in the start-up time.
		lists, err := parseLanguage(unsafe.String(unsafe.SliceData(data), len(data)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		for i := range lists {
			bucket := index.bucket(lists[i].name)
			lists[i].next = *bucket
			*bucket = &lists[i]
		}
	}
	return index, nil
}

// parseLanguage splits the text of a language file into its lists. The top of languages/en.txt describes the format.
// It runs at every start, so it jumps from name to name and leaves the phrases unread.
func parseLanguage(text string) ([]namedList, error) {
	text = withoutByteOrderMark(text)
	start := nextName(text, 0)
	number := 0
	for line := range strings.Lines(text[:start]) {
		number++
		if holdsPhrases(line) {
			return nil, fmt.Errorf("line %d: these phrases are in no list; put a name such as [label.owner] above them", number)
		}
	}
	lists := make([]namedList, 0, strings.Count(text, "["))
	for start < len(text) {
		lineEnd := len(text)
		if length := strings.IndexByte(text[start:], '\n'); length >= 0 {
			lineEnd = start + length
		}
		line := strings.TrimSpace(text[start:lineEnd])
		if len(line) <= len("[]") || line[len(line)-1] != ']' {
			return nil, fmt.Errorf("line %d: %s is no name of a list; write one such as [label.owner], alone on its line",
				lineAt(text, start), Quote(line))
		}
		end := nextName(text, lineEnd)
		lists = append(lists, namedList{name: line[1 : len(line)-1], offset: start, body: text[lineEnd:end]})
		start = end
	}
	return lists, nil
}

func withoutByteOrderMark(text string) string { return strings.TrimPrefix(text, "\uFEFF") }

// nextName returns the offset of the next "[" that starts a line, or the end of the text.
func nextName(text string, from int) int {
	for {
		distance := strings.IndexByte(text[from:], '[')
		if distance < 0 {
			return len(text)
		}
		at := from + distance
		if startsLine(text, at) {
			return at
		}
		from = at + 1
	}
}

func startsLine(text string, at int) bool {
	for at > 0 && (text[at-1] == ' ' || text[at-1] == '\t') {
		at--
	}
	return at == 0 || text[at-1] == '\n'
}

func lineAt(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

// holdsPhrases reports a line that is neither blank nor a comment.
func holdsPhrases(line string) bool {
	for i := range len(line) {
		if line[i] > ' ' {
			return line[i] != '#'
		}
	}
	return false
}

// eachLanguage visits the text that each built-in language has under a name.
func eachLanguage(name string, visit func(body string)) {
	builtIn.once.Do(loadBuiltIn)
	var first *namedList
	if name != "" {
		first = *builtIn.lists.bucket(name)
	}
	known := false
	for list := first; list != nil; list = list.next {
		if list.name == name {
			known = true
			visit(list.body)
		}
	}
	if !known {
		panic(fmt.Sprintf("prose: no language has a list named %q", name))
	}
}
