package manifest

import "strings"

var just = Runner{Noun: "just recipe", files: "justfile Justfile JUSTFILE .justfile", parse: parseJustfile}

func parseJustfile(text string) contents {
	var found contents
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.Replace(line, ":", " :", 1))
		if len(words) < 2 || line[0] == ' ' || line[0] == '\t' {
			continue
		}
		keyword := strings.TrimSuffix(words[0], "?")
		switch {
		case words[1][0] == ':' && !strings.HasPrefix(words[1], ":="):
			found.patterns = append(found.patterns, strings.TrimPrefix(words[0], "@"))
		case keyword == "import":
			found.includes = append(found.includes, strings.Trim(words[1], `"'`))
		case keyword == "alias":
			found.patterns = append(found.patterns, words[1])
		case keyword == "mod":
			found.patterns = append(found.patterns, words[1], words[1]+"::*")
		case keyword == "set" && words[1] == "fallback":
			found.patterns = append(found.patterns, anything)
		case strings.Contains(line, ":") && !strings.Contains(line, ":=") && !strings.ContainsAny(line[:1], "#["):
			found.patterns = append(found.patterns, strings.TrimPrefix(words[0], "@")) // a recipe with parameters
		}
	}
	return found
}
