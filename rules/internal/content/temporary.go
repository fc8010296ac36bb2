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
	if h.Closed() {
		return nil
	}
	var needed []handoff.Value
	known := map[string]bool{}
	for _, step := range h.NextSteps {
		offsets := temporariesIn(step.Text)
		hasFallback := len(offsets) > 0 && fallbacks.In(step.Text)
		end, reads := 0, false
		for _, at := range offsets {
			if at < end {
				continue // inside the last path
			}
			path, before := pathAt(step.Text, at), step.Text[end:at]
			end = at + len(path)
			for use := range fileUses.All(before) {
				reads = use.List == reading
			}
			if liesIn(known, path) {
				continue
			}
			known[strings.TrimRight(path, `/\`)] = true
			namesFile := !slices.Contains(temporaryFolders, path)
			if namesFile && !hasFallback && isRead(before, step.Text[end:], reads) {
				needed = append(needed, handoff.Value{Text: path, Node: step.Node})
			}
		}
	}
	return needed
}

// liesIn reports a path that is one of the known ones, is inside one, or adds an ending to one.
func liesIn(known map[string]bool, path string) bool {
	for i := range len(path) {
		if strings.IndexByte(`/\.`, path[i]) >= 0 && known[path[:i]] {
			return true
		}
	}
	return known[path]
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
func isRead(before, after string, lastVerbReads bool) bool {
	before = strings.TrimRight(before, " `\"'")
	if strings.HasSuffix(before, ">") || strings.HasSuffix(before, "=") {
		return false
	}
	const reach = 64
	after = strings.TrimLeft(after[:min(len(after), reach)], " `")
	next, ok := fileUses.Find(after)
	const particle = len("을 ")
	if ok && next.Start <= particle && after[next.Start] >= firstIdeographicByte {
		return next.List == reading
	}
	return lastVerbReads
}

// firstIdeographicByte starts the UTF-8 of Chinese, Japanese and Korean.
const firstIdeographicByte = 0xE3
