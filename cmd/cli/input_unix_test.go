//go:build unix

package cli

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBadInputIsOneLocatedErrorAndStopsNoOtherFile(t *testing.T) {
	t.Chdir(t.TempDir())
	ruletest.Write(t, ".",
		engine.File{Name: "good.md", Text: "Next: replay the export\n"}, engine.File{Name: "empty.json"}, engine.File{Name: "broken.json", Text: "{\n  \"a\" 1}"},
		engine.File{Name: "large.json", Text: strings.Repeat(" ", 1<<20) + "1"}, engine.File{Name: "deep.json", Text: strings.Repeat("[", 200)})
	if err := errors.Join(os.Symlink("good.md", "link.md"), syscall.Mkfifo("pipe.md", 0o644)); err != nil {
		t.Fatal(err)
	}
	for name, cause := range map[string]string{
		"absent.md": "does not exist", "empty.json": "empty", "broken.json": "colon", "large.json": "1 MiB", "deep.json": "nested",
		"link.md": "symlink", "pipe.md": "FIFO", os.DevNull: "device", "good.md/below.md": "not a directory",
	} {
		code, stdout, _ := runApp("", name, "good.md", "--json")
		var got struct {
			Issues []engine.Issue
			Files  []struct{ OK bool }
		}
		if err := json.Unmarshal([]byte(stdout), &got); err != nil {
			t.Fatal(err)
		}
		if code != 1 || len(got.Issues) != 1 || len(got.Files) != 2 || got.Files[0].OK == got.Files[1].OK {
			t.Fatalf("%s: exit %d\n%s", name, code, stdout)
		}
		if issue := got.Issues[0]; issue.Code != "input_error" || issue.Location != "$" || issue.Line < 1 || !strings.Contains(issue.Message, cause) || strings.Contains(issue.Message, name) {
			t.Errorf("%s: %+v", name, issue)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFailedWriteExitsTwo(t *testing.T) {
	var complaints strings.Builder
	a := newApp(t.Context(), Options{Stdout: fullDisk{}, Stderr: &complaints})
	if code := a.run([]string{"../../examples/complete.json"}); code != 2 || !strings.Contains(complaints.String(), "no space left") {
		t.Errorf("exit %d: %s", code, &complaints)
	}
}
