package currency_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

// merge does some work on a new branch, and merges that.
func (s *shop) merge(branch string, work func()) {
	s.t.Helper()
	s.git("switch", "-qc", branch)
	work()
	s.git("switch", "-q", "main")
	s.git("merge", "-q", "--no-ff", "--no-edit", branch)
}

func (s *shop) clone(flag string) *shop {
	s.t.Helper()
	s.git("config", "uploadpack.allowFilter", "true")
	clone := &shop{t: s.t, root: s.t.TempDir(), now: s.now}
	clone.git("clone", "-q", flag, "file://"+filepath.ToSlash(s.root), ".")
	return clone
}

// save writes a file as of half an hour after the last commit.
func (s *shop) save(name, text string) {
	s.t.Helper()
	s.write(name, text)
	if err := os.Chtimes(filepath.Join(s.root, name), time.Time{}, s.now.Add(30*time.Minute)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *shop) link(name, target string) {
	s.t.Helper()
	if err := os.Symlink(target, filepath.Join(s.root, name)); err != nil {
		s.t.Skip(err)
	}
}

// judge verifies a handoff.
func (s *shop) judge(name string) *handoff.Currency {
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
	return report.Files[0].Currency
}

// expectSteps checks the state of each step that is not ticked.
func (s *shop) expectSteps(name string, want ...handoff.StepState) *handoff.Currency {
	s.t.Helper()
	got := s.judge(name)
	if !slices.EqualFunc(got.Steps, want, func(step handoff.Progress, state handoff.StepState) bool { return step.State == state }) {
		s.t.Fatalf("the steps of %s are %+v, want %v", name, got.Steps, want)
	}
	return got
}

// expect checks a handoff's state, and that its reasons hold some texts.
func (s *shop) expect(name string, state handoff.CurrencyState, reasons ...string) *handoff.Currency {
	s.t.Helper()
	got := s.judge(name)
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
