package prose

import (
	"go/scanner"
	gotoken "go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"
)

func listsOf(t *testing.T, file string) []namedList {
	t.Helper()
	data, err := languageFiles.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lists, err := parseLanguage(data)
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return lists
}

func englishNames(t *testing.T) []string {
	t.Helper()
	var names []string
	for _, list := range listsOf(t, "languages/en.txt") {
		names = append(names, list.name)
	}
	return names
}

// namesInCode returns, with their files, the strings of the module's code that ask for a list:
// the first arguments of Named, and any other string in one of the groups, such as "label.".
func namesInCode(t *testing.T, groups map[string]bool) map[string]string {
	t.Helper()
	names := map[string]string{}
	module := os.DirFS("../..")
	err := fs.WalkDir(module, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, file)
		var tokens scanner.Scanner
		tokens.Init(gotoken.NewFileSet().AddFile(file, -1, len(source)), source, nil, 0)
		for lastWord := ""; ; {
			_, kind, literal := tokens.Scan()
			switch kind {
			case gotoken.EOF:
				return err
			case gotoken.IDENT:
				lastWord = literal
			case gotoken.STRING:
				text, _ := strconv.Unquote(literal)
				group, rest, _ := strings.Cut(text, ".")
				isWord := rest != "" && strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz_") == ""
				isFile := slices.Contains([]string{"md", "json", "yaml", "go", "txt"}, rest)
				if lastWord == "Named" || groups[group] && isWord && !isFile {
					names[text] = file
				}
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestCodeAndEnglishNameTheSameLists(t *testing.T) {
	english := englishNames(t)
	groups := map[string]bool{}
	for _, name := range english {
		group, _, _ := strings.Cut(name, ".")
		groups[group] = true
	}
	asked := namesInCode(t, groups)
	for _, name := range retiredLists {
		if asked[name] == "engine/prose/language.go" {
			delete(asked, name)
		}
	}
	for name, file := range asked {
		if !slices.Contains(english, name) {
			t.Errorf("%s asks for the list %s, which en.txt lacks", file, name)
		}
	}
	for _, name := range english {
		if asked[name] == "" {
			t.Errorf("no code asks for the list %s", name)
		}
	}
}

func TestLanguagesUseKnownNamesOnce(t *testing.T) {
	english := englishNames(t)
	files, _ := fs.Glob(languageFiles, "languages/*")
	for _, file := range files {
		seen := map[string]bool{}
		for _, list := range listsOf(t, file) {
			if !slices.Contains(english, list.name) {
				t.Errorf("%s:%d: en.txt has no list %s%s", file, list.line, list.name, Suggest(list.name, english))
			}
			if seen[list.name] {
				t.Errorf("%s:%d: a second list %s", file, list.line, list.name)
			}
			if !utf8.Valid(list.body) {
				t.Errorf("%s:%d: the list is not in UTF-8", file, list.line)
			}
			seen[list.name] = true
		}
	}
}

func TestEnglishDescribesEachList(t *testing.T) {
	data, _ := languageFiles.ReadFile("languages/en.txt")
	lines := strings.Split(string(data), "\n")
	for _, list := range listsOf(t, "languages/en.txt") {
		if !strings.HasPrefix(lines[list.line-2], "# ") {
			t.Errorf("en.txt:%d: no comment above %s says what it is for", list.line, list.name)
		}
	}
}

func TestEveryFileOfTheFolderIsEmbedded(t *testing.T) {
	onDisk, _ := fs.Glob(os.DirFS("."), "languages/[a-z]*")
	embedded, _ := fs.Glob(languageFiles, "languages/*")
	if len(onDisk) < 8 || !slices.Equal(onDisk, embedded) {
		t.Errorf("the folder holds %v, and the program %v", onDisk, embedded)
	}
}

func TestANewFileAddsALanguage(t *testing.T) {
	languages, err := readLanguages(fstest.MapFS{
		"languages/en.txt": {Data: []byte("[label.owner]\nowner\n\n# A comment | with a bar\n[state.done]\ndone\n")},
		"languages/sv.txt": {Data: []byte("\uFEFF# Swedish\r\n [state.done]\r\nklar | färdig*")},
	})
	if err != nil {
		t.Fatal(err)
	}
	embedded := builtIn
	builtIn = func() map[string][][]byte { return languages }
	defer func() { builtIn = embedded }()

	phrases := Named("label.owner", "state.done")
	if got, want := phrases.Entries(), []string{"owner", "done", "klar", "färdig*"}; !slices.Equal(got, want) {
		t.Errorf("the entries are %q, want %q", got, want)
	}
	if got, _ := phrases.Find("Allt FARDIGT"); got != (Match{Start: 5, End: 12, List: 1}) {
		t.Errorf("the match is %+v", got)
	}
}

func TestABadLineIsReportedWithItsNumber(t *testing.T) {
	for text, want := range map[string]string{
		"# Swedish\n\nklar\n[state.done]\n": "line 3: these phrases are in no list",
		"[state.done]\nklar\n[state.stuck":  `line 3: "[state.stuck" is no name`,
		"[state.done] klar\n":               "line 1: ",
		"\n[state.done\n]":                  "line 2: ",
		"[]":                                "line 1: ",
		"[":                                 "line 1: ",
	} {
		if _, err := parseLanguage([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAnUnknownNameDoesNotPassInSilence(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "label.onwer") {
			t.Errorf("the panic is %q", message)
		}
	}()
	Named("label.onwer").In("Owner")
}

func TestATeamsFileMayKeepARetiredList(t *testing.T) {
	if _, err := (*Languages)(nil).With("[step.alternative]\nalternativ\n[history.reading]\n^läs\n"); err != nil {
		t.Error(err)
	}
}
