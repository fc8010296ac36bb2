package records

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/handofflint/handofflint/engine/tree"
)

// The functions here write a user's text into YAML and Markdown so that it stays text.

// oneLine returns a text on one line.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// yamlScalar returns a scalar that any YAML reader takes for this string. It is in quotes unless it is plainly safe.
func yamlScalar(text string) string {
	if _, err := time.Parse("2006-01-02 15:04", text); err == nil {
		return text
	}
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_./", r)
	}
	keyword := slices.Contains([]string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(text))
	if strings.IndexFunc(text, unicode.IsLetter) != 0 || strings.HasSuffix(text, " ") || keyword || strings.ContainsFunc(text, special) {
		return strconv.Quote(text)
	}
	return text
}

// headingText returns a text for use within a heading's line.
func headingText(text string) string { return strings.ReplaceAll(oneLine(text), "<", "&lt;") }

// sectionText returns a text as the body of a section. Paragraphs, lists and quotes stay as they are. Text that holds
// anything else, such as a heading, a fence, a tag or what looks like frontmatter, becomes an indented code block.
func sectionText(text string) string {
	text = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n").Replace(text))
	if isProse(text) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = "    " + line
		}
	}
	return strings.Join(lines, "\n")
}

func isProse(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, _, keyed := strings.Cut(line, ": ")
		underline := line != "" && strings.Trim(line, "-=*_. ") == ""
		definition := strings.HasPrefix(line, "[") && strings.Contains(line, "]:") // a renderer hides it
		likeYAML := keyed && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") == "" && strings.Contains(text, "\n")
		if underline || definition || likeYAML {
			return false
		}
	}
	// The heading keeps the text from being taken for frontmatter or plain text.
	file := tree.Parse("text.md", []byte("## Text\n\n"+text))
	if file.Fault != nil || file.Root.Range.Start > 0 || len(file.Root.Children) != 1 || hasTag(text) {
		return false
	}
	section := file.Root.Children[0]
	for node := range section.All() {
		if node != section && (node.Kind == tree.Section || node.Kind == tree.Code || node.Kind == tree.Comment) {
			return false
		}
	}
	return true
}

// hasTag reports what a renderer may take for HTML, or a conflict marker.
func hasTag(text string) bool {
	for _, after := range strings.Split(text, "<")[1:] {
		if after != "" && (unicode.IsLetter(rune(after[0])) || strings.IndexByte("/!?", after[0]) >= 0) && !strings.HasPrefix(after, "http") {
			return true
		}
	}
	return strings.Contains(text, "<<<<<<<")
}
