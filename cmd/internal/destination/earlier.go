package destination

import (
	"io"
	"os"
	"regexp"
	"strings"
)

// isEarlierOutput reports a file that is empty, or that opens as a report or a baseline does.
// Only the opening counts, since a handoff may quote a report.
func isEarlierOutput(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 8<<10))
	if err != nil {
		return false
	}
	openings := []string{
		`$`,
		`\{\s*"version": 1,\s*"findings":`,
		`\{\s*"ok": \w+,\s*"scope": "handoff_consistency"`,
		`\{\s*"\$schema": ?"[^"]*sarif`,
		`\[\s*(\]\s*$|\{[^{]*"check_name":)`,
		`::(error|warning|notice) file=`,
		`### handofflint: `,
		`VALID: (YES|NO|WARNINGS-ONLY)`,
		`(PASS|FAIL): (\d+ error|no handoff)`,
		`.+:\d+:\d+: (error|warning|note): .* \[\w+\]\r?\n`,
	}
	uncoloured := regexp.MustCompile(`\x1b\[[0-9;]*m`).ReplaceAll(head, nil)
	return regexp.MustCompile(`^(` + strings.Join(openings, "|") + `)`).Match(uncoloured)
}
