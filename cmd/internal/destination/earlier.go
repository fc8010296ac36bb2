package destination

import (
	"io"
	"os"
	"regexp"
	"slices"
)

// isEarlierOutput reports a file that is empty, or that opens as a report or a baseline does.
// Only the opening counts, since a handoff may quote a report.
func (r Run) isEarlierOutput(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 8<<10))
	if err != nil {
		return false
	}
	const empty, baseline = `$`, `\{\s*"version": 1,\s*"findings":`
	openings := []string{empty, baseline}
	for _, format := range r.Formats {
		if format.Opening != "" {
			openings = append(openings, format.Opening)
		}
	}
	uncoloured := regexp.MustCompile(`\x1b\[[0-9;]*m`).ReplaceAll(head, nil)
	return slices.ContainsFunc(openings, func(opening string) bool {
		matched, err := regexp.Match(`^(?:`+opening+`)`, uncoloured)
		return err == nil && matched
	})
}
