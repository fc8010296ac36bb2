package custom

import (
	"regexp"
	"strings"
)

// Template returns a replacement in the notation of package regexp. It also takes \1 and \g<name> for
// a group, as sed and Python write it, and \\1 for a backslash before a digit.
func Template(replacement string) string {
	if !strings.Contains(replacement, `\`) {
		return replacement
	}
	references := regexp.MustCompile(`\\\\\d|\\\d+|\\g<\w+>`)
	return references.ReplaceAllStringFunc(replacement, func(reference string) string {
		if strings.HasPrefix(reference, `\\`) {
			return reference[1:]
		}
		group := strings.TrimSuffix(strings.TrimPrefix(reference[1:], "g<"), ">")
		return "${" + group + "}"
	})
}
