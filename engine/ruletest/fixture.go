package ruletest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/discover"
)

// RunFixtures checks a rule against the fixtures in a folder; see [CheckFixtures]. Finding none fails.
func RunFixtures(t T, rule *engine.Rule, folder string) {
	t.Helper()
	fixtures, err := CheckFixtures(rule, folder)
	if err != nil {
		t.Fatalf("%v", err)
	} else if len(fixtures) == 0 {
		t.Errorf("%s has no fixture in %s", rule.Code, folder)
	}
	for _, fixture := range fixtures {
		for _, fault := range fixture.Faults {
			t.Errorf("%s", fault)
		}
	}
}

// Fixture is the result of one fixture.
type Fixture struct {
	Path string
	// Faults lists the missing and surplus findings, each after its file and line.
	Faults []string
}

// CheckFixtures runs one rule, without any configuration, on each Markdown, JSON and YAML file under a folder.
//
// A comment at the end of a line, <!-- want -->, # want or // want, asks for a finding that starts
// on that line. With quoted texts after it, it asks for one finding for each, whose message holds that text.
// The comments "given as_of TIME", "given option NAME=VALUE" and "given verify" set up the run.
// All these comments are taken out before the file is read, so JSON can have them too.
func CheckFixtures(rule *engine.Rule, folder string) ([]Fixture, error) {
	var fixtures []Fixture
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !isFixture(entry.Name()) {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		f := &fixture{Fixture: Fixture{Path: filepath.ToSlash(path)}, rule: rule}
		f.check(string(text))
		fixtures = append(fixtures, f.Fixture)
		return nil
	})
	return fixtures, err
}

type fixture struct {
	Fixture
	rule    *engine.Rule
	options engine.Options
	wants   []want
}

type want struct {
	line int
	says string
}

func (f *fixture) fail(line int, format string, args ...any) {
	f.Faults = append(f.Faults, fmt.Sprintf("%s:%d: %s", f.Path, line, fmt.Sprintf(format, args...)))
}

func (f *fixture) check(text string) {
	needs := f.rule.Needs
	f.options = engine.Options{
		Only: []string{f.rule.Code}, ListAll: true, Dialects: f.rule.Example.Given.Dialects,
		Verify: needs == engine.NeedsVerify || needs == engine.NeedsRepository, Resuming: needs == engine.NeedsResume,
	}
	plain := f.readComments(text)
	if needs == engine.NeedsAsOf && f.options.AsOf == nil {
		f.fail(1, "the rule runs only with an as-of time; add a comment such as: given as_of 2026-03-10T08:30:00Z")
	}
	linter, err := engine.NewLinter([]*engine.Rule{f.rule}, f.options)
	var report *engine.Report
	if err == nil {
		report, err = linter.CheckBytes(f.Path, []byte(plain))
	}
	if err != nil {
		f.fail(1, "%v", err)
	} else if len(f.Faults) == 0 {
		f.compare(slices.Collect(report.Findings()))
	}
}

var (
	quotedText     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })
	fixtureComment = sync.OnceValue(func() *regexp.Regexp {
		body := `(want(?:\s+` + quotedText().String() + `)*|given\s+(?:as_of|option|verify)\b.*?)`
		return regexp.MustCompile(`[ \t]*<!--\s*` + body + `\s*-->\s*$|(?:^|[ \t]+)(?:#|//)\s*` + body + `\s*$`)
	})
)

func (f *fixture) readComments(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		if !strings.Contains(line, "want") && !strings.Contains(line, "given") {
			continue
		}
		match := fixtureComment().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		lines[i] = strings.TrimSuffix(line, match[0])
		if setting, ok := strings.CutPrefix(match[1]+match[2], "given"); ok {
			f.readGiven(i+1, strings.TrimSpace(setting))
		} else {
			f.readWant(i+1, match[0])
		}
	}
	return strings.Join(lines, "\n")
}

func (f *fixture) readWant(line int, comment string) {
	texts := quotedText().FindAllString(comment, -1)
	if len(texts) == 0 {
		f.wants = append(f.wants, want{line: line})
	}
	for _, quoted := range texts {
		says, err := strconv.Unquote(quoted)
		if err != nil {
			f.fail(line, `%s has a bad escape; write \\ for a backslash`, quoted)
		}
		f.wants = append(f.wants, want{line, says})
	}
}

func (f *fixture) readGiven(line int, setting string) {
	key, argument, _ := strings.Cut(setting, " ")
	asOf, isTime := handoff.ParseTimestamp(argument)
	name, value, isOption := strings.Cut(argument, "=")
	switch {
	case key == "as_of" && isTime:
		f.options.AsOf = &asOf
	case key == "option" && isOption:
		f.options.RuleOptions = append(f.options.RuleOptions, engine.OptionSetting{Code: f.rule.Code, Name: name, Value: value})
	case setting == "verify":
		f.options.Verify = true
	default:
		f.fail(line, "write given as_of 2026-03-10T08:30:00Z, given option NAME=VALUE or given verify")
	}
}

func (f *fixture) compare(findings []engine.Finding) {
	// The longest text chooses first, so that a shorter one cannot take its only finding.
	slices.SortStableFunc(f.wants, func(a, b want) int {
		if a.line != b.line {
			return a.line - b.line
		}
		return len(b.says) - len(a.says)
	})
	for _, w := range f.wants {
		at := slices.IndexFunc(findings, func(found engine.Finding) bool {
			return found.Code == f.rule.Code && found.Start.Line == w.line && strings.Contains(found.Message, w.says)
		})
		switch {
		case at >= 0:
			findings = slices.Delete(findings, at, at+1)
		case w.says == "":
			f.fail(w.line, "missing finding: %s reports nothing here", f.rule.Code)
		default:
			f.fail(w.line, "missing finding: %s reports nothing here that says %q", f.rule.Code, w.says)
		}
	}
	for _, found := range findings {
		f.fail(found.Start.Line, "surplus finding: %s [%s]", found.Message, found.Code)
	}
}

// isFixture tells a handoff to check from the notes and the cited files beside it.
func isFixture(name string) bool {
	return discover.Readable(name) && !discover.IsPlainText(name) && name != "README.md"
}
