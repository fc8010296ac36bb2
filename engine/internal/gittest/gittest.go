// Package gittest gives tests a long history quickly. One git process makes all the commits.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// History collects commits for the branch main. The zero value starts that branch.
type History struct {
	// Continues puts the commits after those that the branch has already.
	Continues bool

	stream strings.Builder
}

// Commit starts a commit, which holds the changes that follow.
func (h *History) Commit(at time.Time, message string) {
	isFirst := h.stream.Len() == 0
	fmt.Fprintf(&h.stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\n", at.Unix())
	h.data(message)
	if isFirst && h.Continues {
		h.stream.WriteString("from refs/heads/main^0\n")
	}
}

// Write gives a file a text, and a line end after it.
func (h *History) Write(name, text string) {
	fmt.Fprintf(&h.stream, "M 644 inline %s\n", name)
	h.data(text)
}

// Rename moves a file.
func (h *History) Rename(from, to string) {
	fmt.Fprintf(&h.stream, "R %s %s\n", from, to)
}

func (h *History) data(text string) {
	fmt.Fprintf(&h.stream, "data <<END\n%s\nEND\n", text)
}

// Import adds the commits to the repository in a folder. It leaves the index and the files as they are.
func (h *History) Import(t testing.TB, folder string) {
	t.Helper()
	command := exec.Command("git", "fast-import", "--quiet")
	command.Dir = folder
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	command.Stdin = strings.NewReader(h.stream.String())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git fast-import: %v\n%s", err, out)
	}
}
