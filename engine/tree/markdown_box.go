package tree

import "strings"

// cutBox takes the checkbox off the first line of an item.
func (f *File) cutBox(line Range) (Box, Range) {
	const longest = len(":ballot_box_with_check: ")
	content := f.Text[line.Start:min(line.End, line.Start+longest)]
	mark := content
	if strings.HasPrefix(content, "[") {
		mark = content[:strings.IndexByte(content, ']')+1]
	} else if end := strings.IndexAny(content, " \t"); end >= 0 {
		mark = content[:end]
	}
	box := boxOf(mark)
	if after := content[len(mark):]; box == NoBox || after != "" && !startsWithSpace(after) {
		return NoBox, line
	}
	return box, f.trim(Range{line.Start + len(mark), line.End})
}

// boxOf knows the boxes of Markdown, Obsidian, Jira, Slack and word processors.
func boxOf(mark string) Box {
	switch mark {
	case "[x]", "[X]", "(/)", "☑", "☒", ":white_check_mark:", ":heavy_check_mark:", ":ballot_box_with_check:":
		return Checked
	case "[-]": // cancelled, and so as little to be done as a finished item
		return Checked
	case "[ ]", "[\u00A0]", "[\u3000]", "[~]", "[/]", "[>]", "[<]", "[?]", "[!]", "(x)", "☐", ":x:", ":white_large_square:":
		return Unchecked
	}
	return NoBox
}
