// Package ruletest tests rules. A missing finding and a surplus one both fail.
package ruletest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tracker"
	"github.com/handofflint/handofflint/engine/tree"
)

// T is the part of *testing.T that the package uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	TempDir() string
}

// Case is a document and what a rule must find in it.
type Case struct {
	File string // its name; HANDOFF.md if left out
	// Text marks each finding: «text» gives its exact range, and ¶ only the line that it starts on.
	// Without a mark, the rule must find nothing.
	Text string
	// Says holds texts that must each be part of some message.
	Says []string
	// Fixed, if set, is the document once all fixes are applied.
	Fixed  string
	Strict bool
	Given  engine.Given
}

// Run checks that a rule reports its bad example and not its good one, and finds just what each case marks.
// It fails if there is neither an example nor a case, or if the rule's Check is never called.
func Run(t T, rule *engine.Rule, cases ...Case) {
	t.Helper()
	var ran atomic.Bool
	rule = watched(rule, &ran)
	if example := rule.Example; example.Bad != "" || example.Good != "" {
		bad := Case{File: example.File, Text: example.Bad, Given: example.Given}
		findings := Findings(t, []*engine.Rule{rule}, rule, bad)
		if !slices.ContainsFunc(findings, func(f engine.Finding) bool { return f.Code == rule.Code }) {
			t.Errorf("%s does not report its bad example; it got %v", rule.Code, findings)
		}
		cases = append(cases, Case{File: cmp.Or(example.GoodFile, example.File), Text: example.Good, Given: example.Given})
	}
	for _, c := range cases {
		plain, marks := readMarks(c.Text)
		marked := c.Text
		c.Text = plain
		findings := slices.DeleteFunc(Findings(t, []*engine.Rule{rule}, rule, c), func(f engine.Finding) bool {
			return f.Code == engine.InputError && rule.Code != engine.InputError && len(marks) > 0
		})
		for _, fault := range compare(c, marks, findings) {
			t.Errorf("%s: %s, in:\n%s", rule.Code, fault, marked)
		}
	}
	switch {
	case len(cases) == 0:
		t.Errorf("%s has no example and no case, so nothing was tested", rule.Code)
	case rule.Check != nil && !ran.Load():
		t.Errorf("%s never ran: no case is readable, of its dialects, and given what it needs", rule.Code)
	}
}

// watched returns a copy of a rule that notes when it runs.
func watched(rule *engine.Rule, ran *atomic.Bool) *engine.Rule {
	if rule.Check == nil {
		return rule
	}
	copied := *rule
	copied.Check = func(pass *engine.Pass) {
		ran.Store(true)
		rule.Check(pass)
	}
	return &copied
}

// Prepare lays out a case, whose text has no marks, in a temporary folder. It returns the
// document's path, and options that turn the focus rule on and offer what it needs.
func Prepare(t T, focus *engine.Rule, c Case) (path string, options engine.Options) {
	t.Helper()
	return prepareIn(t, t.TempDir(), focus, c)
}

func prepareIn(t T, folder string, focus *engine.Rule, c Case) (path string, options engine.Options) {
	t.Helper()
	if c.File == "" {
		c.File = "HANDOFF.md"
	}
	Write(t, folder, append([]engine.File{{Name: c.File, Text: c.Text}}, c.Given.Files...)...)
	if len(c.Given.Git) > 0 {
		Git(t, folder, append([]string{"init -q -b main"}, c.Given.Git...)...)
	}
	return filepath.Join(folder, c.File), optionsFor(t, focus, c)
}

// Findings returns what a set of rules finds in a case, set up as by [Prepare]. The temporary folder is the project.
func Findings(t T, rules []*engine.Rule, focus *engine.Rule, c Case) []engine.Finding {
	t.Helper()
	folder := t.TempDir()
	path, options := prepareIn(t, folder, focus, c)
	files, err := engine.NewWorkspace(".")
	if err != nil {
		t.Fatalf("%v", err)
	}
	options.Workspace = files.InProject(folder)
	linter, err := engine.NewLinter(rules, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	request := requestFor(focus)
	request.Paths = []string{path}
	report, err := linter.Run(context.Background(), request)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return slices.Collect(report.Findings())
}

func optionsFor(t T, focus *engine.Rule, c Case) engine.Options {
	t.Helper()
	given := c.Given
	options := engine.Options{
		Rules:    []engine.RuleSetting{{Code: focus.Code}},
		Verify:   len(given.Git) > 0 || focus.Needs == engine.NeedsVerify,
		Dialects: focus.Example.Given.Dialects,
	}
	if given.Dialects != nil {
		options.Dialects = given.Dialects
	}
	if c.Strict {
		options.Preset = engine.PresetStrict
	}
	if given.AsOf != "" {
		asOf, err := time.Parse(time.RFC3339, given.AsOf)
		if err != nil {
			t.Fatalf("%v", err)
		}
		options.AsOf = &asOf
	}
	if given.MaxAgeHours > 0 {
		options.MaxAgeHours = new(given.MaxAgeHours)
	}
	if given.Previous != "" {
		folder := t.TempDir()
		Write(t, folder, engine.File{Name: c.File, Text: given.Previous})
		options.Previous = filepath.Join(folder, c.File)
	}
	for _, setting := range given.Options {
		key, value, _ := strings.Cut(setting, "=")
		code, name, _ := strings.Cut(key, ".")
		options.RuleOptions = append(options.RuleOptions, engine.OptionSetting{Code: code, Name: name, Value: value})
	}
	var comments []tracker.Comment
	for i, body := range given.TrackerComments {
		comments = append(comments, tracker.Comment{Body: body, CreatedAt: time.Unix(int64(i), 0)})
	}
	if comments != nil {
		options.Premises = append(options.Premises, tracker.Comments.Is(comments))
	}
	return options
}

// requestFor offers a rule what only a caller can.
func requestFor(focus *engine.Rule) engine.Request {
	offer := func(_ *engine.Document, terms *engine.Terms) { terms.Offers = []engine.Need{focus.Needs} }
	return engine.Request{ListAll: true, Adjust: offer}
}

// Write writes files under a folder, making the folders that they need.
func Write(t T, folder string, files ...engine.File) {
	t.Helper()
	for _, file := range files {
		if err := writeFile(filepath.Join(folder, file.Name), file.Text); err != nil {
			t.Fatalf("%v", err)
		}
	}
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// mark is where a finding is wanted. Without a column, only the line counts.
type mark struct{ line, column, endLine, endColumn int }

func readMarks(marked string) (plain string, marks []mark) {
	var text strings.Builder
	var open []int
	line, column := 1, 1
	for len(marked) > 0 {
		r, size := utf8.DecodeRuneInString(marked)
		switch {
		case r == '¶':
			marks = append(marks, mark{line: line})
		case r == '«':
			open, marks = append(open, len(marks)), append(marks, mark{line: line, column: column})
		case r == '»' && len(open) > 0:
			last := &marks[open[len(open)-1]]
			last.endLine, last.endColumn, open = line, column, open[:len(open)-1]
		case r == '\n':
			line, column = line+1, 0
			fallthrough
		default:
			text.WriteString(marked[:size])
			column++
		}
		marked = marked[size:]
	}
	return text.String(), marks
}

func compare(c Case, marks []mark, findings []engine.Finding) (faults []string) {
	var messages strings.Builder
	for _, f := range findings {
		messages.WriteString(f.Message + "\n")
		at := slices.Index(marks, mark{f.Start.Line, f.Start.Column, f.End.Line, f.End.Column})
		if at < 0 {
			at = slices.Index(marks, mark{line: f.Start.Line})
		}
		if at < 0 || f.Code == engine.RuleError {
			faults = append(faults,
				fmt.Sprintf("surplus %s at %d:%d-%d:%d (%s)", f.Code, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column, f.Message))
		} else {
			marks = slices.Delete(marks, at, at+1)
		}
	}
	for _, missing := range marks {
		faults = append(faults, fmt.Sprintf("no finding at %d:%d-%d:%d", missing.line, missing.column, missing.endLine, missing.endColumn))
	}
	for _, part := range c.Says {
		if !strings.Contains(messages.String(), part) {
			faults = append(faults, fmt.Sprintf("no message says %q; they are %q", part, messages.String()))
		}
	}
	fixed := applyFixes(c.Text, findings)
	if c.Fixed != "" && fixed != c.Fixed {
		faults = append(faults, fmt.Sprintf("the fixes give %q, not %q", fixed, c.Fixed))
	}
	return faults
}

func applyFixes(text string, findings []engine.Finding) string {
	var edits []tree.Edit
	for _, finding := range findings {
		for _, replacement := range finding.Fix {
			edits = append(edits, replacement.Edit)
		}
	}
	return string(tree.Parse("", []byte(text)).Apply(edits...))
}
