package content

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var temporaryFolders = []string{
	"/tmp/", "/var/tmp/", "/var/folders/", "/private/tmp/", "/private/var/folders/", "/dev/shm/",
	"$TMPDIR/", "${TMPDIR}/", "%TEMP%", "%TMP%", `$env:TEMP\`,
}

const (
	reading = iota
	making
)

var (
	fileUses  = prose.Named([]string{reading: "lost.reading", making: "lost.making"}...)
	fallbacks = prose.Named("lost.fallback")
)

// neededTemporaries returns the temporary paths that a step reads, and that no step before it makes.
// Each comes once, with the node of its step.
func neededTemporaries(h *handoff.Handoff) []handoff.Value {
	const mostLookedAt = 200 // keeps a generated list from costing quadratic time
	if h.Closed() {
		return nil
	}
	var needed []handoff.Value
	var known []string
	lookedAt := 0
	for _, step := range h.NextSteps {
		for _, at := range temporariesIn(step.Text) {
			lookedAt++
			if lookedAt > mostLookedAt {
				return needed
			}
			path := pathAt(step.Text, at)
			isKnown := slices.ContainsFunc(known, func(earlier string) bool { return strings.HasPrefix(path, earlier) })
			if isKnown {
				continue
			}
			known = append(known, path)
			namesFile := !slices.Contains(temporaryFolders, path)
			if namesFile && isRead(step.Text[:at], step.Text[at+len(path):]) && !fallbacks.In(step.Text) {
				needed = append(needed, handoff.Value{Text: path, Node: step.Node})
			}
		}
	}
	return needed
}

// temporariesIn returns the offsets of the temporary paths in a text, in order.
func temporariesIn(text string) []int {
	var offsets []int
	for _, folder := range temporaryFolders {
		for at := range occurrences(text, folder) {
			if at == 0 || !inName(text, at-1) && !strings.ContainsAny(text[at-1:at], ".~}") {
				offsets = append(offsets, at)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}

// pathAt returns the path that starts at an offset.
func pathAt(text string, start int) string {
	const longest = 4096
	path := text[start:min(len(text), start+longest)]
	if end := strings.IndexAny(path, " \n\t`\"'),;|、。，"); end >= 0 {
		path = path[:end]
	}
	return strings.TrimRight(path, ".:")
}

// isRead judges a path by the nearest verb before it or, in languages that put the verb last, just after it.
func isRead(before, after string) bool {
	before = strings.TrimRight(before, " `\"'")
	if strings.HasSuffix(before, ">") || strings.HasSuffix(before, "=") {
		return false
	}
	after = strings.TrimLeft(after, " `")
	next, ok := fileUses.Find(after)
	const particle = len("을 ")
	if ok && next.Start <= particle && after[next.Start] >= firstIdeographicByte {
		return next.List == reading
	}
	read := false
	for use := range fileUses.All(before) {
		read = use.List == reading
	}
	return read
}

// firstIdeographicByte starts the UTF-8 of Chinese, Japanese and Korean.
const firstIdeographicByte = 0xE3
