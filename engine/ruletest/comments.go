package ruletest

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

var (
	quotedText     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })
	fixtureComment = sync.OnceValue(func() *regexp.Regexp {
		body := `(want(?:\s+` + quotedText().String() + `)*|given\s+(?:as_of|option|verify|commit|neighbou?r)\b.*?)`
		return regexp.MustCompile(`[ \t]*<!--\s*` + body + `\s*-->\s*$|(?:^|[ \t]+)(?:#|//)\s*` + body + `\s*$`)
	})
)

// readComments notes what the comments want and give, and returns the text without them.
func (f *fixture) readComments(text string) string {
	lines := strings.Split(withUnixLineEnds(text), "\n")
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

// uncommented returns another file's text without the comments, and notes nothing.
func (f *fixture) uncommented(text string) string { return (&fixture{rule: f.rule}).readComments(text) }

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
	case key == "commit":
		f.readCommit(line, strings.TrimSpace(argument))
	case setting == "verify":
		f.options.Verify = true
	case setting == "neighbour" || setting == "neighbor":
		f.neighbour = true
	default:
		f.fail(line, `write given as_of 2026-03-10T08:30:00Z, given option NAME=VALUE, given commit "SUBJECT", given verify or given neighbour`)
	}
}
