package currency_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/gittest"
	"github.com/handofflint/handofflint/rules"
)

// shop is a repository whose commits are an hour apart, from the start of 2 March 2026.
type shop struct {
	t    *testing.T
	root string
	now  time.Time
}

func newShop(t *testing.T) *shop {
	t.Parallel()
	s := &shop{t: t, root: t.TempDir(), now: time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)}
	s.git("init", "-q", "-b", "main")
	s.commit("Open the shop", "src/cart.go", "package shop\n")
	return s
}

func (s *shop) git(args ...string) string {
	s.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	date := s.now.Format(time.RFC3339)
	command.Dir = s.root
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	out, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// write takes pairs of a name and a text.
func (s *shop) write(files ...string) {
	s.t.Helper()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(s.root, files[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			s.t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[i+1]), 0o644); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s *shop) commit(subject string, files ...string) (id string) {
	s.t.Helper()
	s.write(files...)
	s.now = s.now.Add(time.Hour)
	s.git("add", "-A")
	s.git("commit", "-q", "--allow-empty", "-m", subject)
	return s.git("rev-parse", "HEAD")
}

// work commits a change to the shop's one source file.
func (s *shop) work(subject string) (id string) {
	s.t.Helper()
	return s.commit(subject, "src/cart.go", fmt.Sprintf("package shop // %d\n", s.now.Unix()))
}

// churn makes many commits to one file.
func (s *shop) churn(count int, subject, file string) {
	s.t.Helper()
	history := gittest.History{Continues: true}
	for range count {
		s.now = s.now.Add(time.Hour)
		history.Commit(s.now, subject)
		history.Write(file, fmt.Sprint(s.now.Unix()))
	}
	history.Import(s.t, s.root)
	s.git("reset", "-q", "--hard")
}

func (s *shop) clone(flag string) *shop {
	s.t.Helper()
	s.git("config", "uploadpack.allowFilter", "true")
	clone := &shop{t: s.t, root: s.t.TempDir()}
	clone.git("clone", "-q", flag, "file://"+filepath.ToSlash(s.root), ".")
	return clone
}

// expect verifies a handoff, and checks its state and that its reasons hold some texts.
func (s *shop) expect(name string, state handoff.CurrencyState, reasons ...string) *handoff.Currency {
	s.t.Helper()
	linter, err := engine.NewLinter(rules.All(), engine.Options{Verify: true})
	if err != nil {
		s.t.Fatal(err)
	}
	report, err := linter.Check(filepath.Join(s.root, name))
	if err != nil {
		s.t.Fatal(err)
	}
	for finding := range report.Findings() {
		if finding.Code == engine.RuleError {
			s.t.Error(finding.Message)
		}
	}
	got := report.Files[0].Currency
	if got.State != state {
		s.t.Errorf("%s is %s %q, want %s", name, got.State, got.Reasons, state)
	}
	for _, reason := range reasons {
		if !strings.Contains(strings.Join(got.Reasons, "\n"), reason) {
			s.t.Errorf("the reasons %q do not say %q", got.Reasons, reason)
		}
	}
	return got
}

const file = "HANDOFF.md"

func notes(steps ...string) string {
	return about("Take payments at the till", steps...)
}

func about(goal string, steps ...string) string {
	text := "# Handoff\n\nGoal: " + goal + "\n\n## Next steps\n\n"
	for i, step := range steps {
		text += fmt.Sprintf("%d. %s\n", i+1, step)
	}
	return text
}
