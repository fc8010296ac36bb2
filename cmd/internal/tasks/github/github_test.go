package github

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestAHangingGhIsAskedOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "gh"), []byte("#!/bin/sh\nexec sleep 600\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	client := &Client{TimeLimit: 100 * time.Millisecond}
	_, first := client.State(t.Context(), 1)
	t.Setenv("PATH", "") // another call would now fail in another way
	_, second := client.OfBranch(t.Context())
	for _, err := range []error{first, second} {
		if err == nil || !strings.Contains(err.Error(), "timed out") {
			t.Errorf("got %v, want a timeout", err)
		}
	}
}

func TestAnOldGhIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	const script = `#!/bin/sh
[ "$2" = view ] && echo '{"body": "- [ ] Add tests"}' && exit
echo 'GraphQL: Projects (classic) is being deprecated (repository.pullRequest.projectCards)' >&2
exit 1
`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "gh"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	err := new(Client).Tick(t.Context(), 3, "Add tests")
	if err == nil || !strings.Contains(err.Error(), "gh pr edit needs gh 2.82.1") {
		t.Errorf("got %v", err)
	}
}

func TestTick(t *testing.T) {
	for body, want := range map[string]string{
		"- [ ] Add [a] test too\r\n  * [ ] Add [a] test\r\n- [ ] Add [a] test": "- [ ] Add [a] test too\r\n  * [x] Add [a] test\r\n- [ ] Add [a] test",
		"1. [X] Add [a] test":  "1. [X] Add [a] test",
		"See [ ] Add [a] test": "",
	} {
		if got, err := tick(body, "Add [a] test"); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", body, got, err)
		}
	}
}
