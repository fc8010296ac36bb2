package tree

import (
	"path/filepath"
	"strings"
)

func syntaxOfName(name string) Syntax {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json":
		return JSON
	case ".yaml", ".yml":
		return YAML
	case ".md", ".markdown", ".mdx":
		return Markdown
	}
	return ""
}

func syntaxOfText(text string) Syntax {
	text = strings.TrimSpace(text)
	if macro, _ := cutMacro(text); macro != "" {
		return Markdown
	}
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && opensJSONValue(text[1:]) {
		return JSON
	}
	if strings.HasPrefix(text, "%YAML") || onlyYAMLKeys(strings.TrimPrefix(text, "---\n")) {
		return YAML
	}
	return Markdown
}

func opensJSONValue(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || strings.ContainsRune(`{["]`, rune(text[0]))
}

// onlyYAMLKeys reports whether every unindented line is an identifier key, an
// item or a comment, as prose hardly ever is.
func onlyYAMLKeys(text string) bool {
	keys := 0
	for line := range strings.Lines(text) {
		if strings.ContainsRune(" \n#", rune(line[0])) || keys > 0 && strings.HasPrefix(line, "- ") {
			continue
		}
		key, _, ok := cutYAMLKey(line)
		if !ok || strings.Contains(key, " ") || !isLowerASCII(key[0]) {
			return false
		}
		keys++
	}
	return keys > 1
}
