package baseline

import (
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

// Silences is the set of places at which a document's comments silence a rule.
type Silences map[silence]bool

type silence struct {
	code string
	line int
}

// SilencesOf returns what the comments ask for.
func SilencesOf(comments []Comment) Silences {
	silences := Silences{}
	for _, comment := range comments {
		for _, line := range comment.lines {
			silences[silence{comment.Code, line}] = true
		}
	}
	return silences
}

// Cover reports whether a finding that starts on a line is silenced.
func (s Silences) Cover(code string, line int) bool {
	return s[silence{code, wholeFile}] || s[silence{code, line}]
}

// Trial is what a rule makes of the document, whether or not it is on.
type Trial struct {
	Locked bool
	// Lines holds those on which it reports. It is nil if the rule cannot run in this run, or fails.
	Lines map[int]bool
}

// Review returns the comments, with a problem for each that suppresses nothing. It tries each rule once.
func Review(comments []Comment, codes []string, try func(code string) Trial) []Comment {
	// A suggestion is costly, and no report lists more.
	const mostSuggestions = 1000
	comments = slices.Clone(comments)
	trials := map[string]Trial{}
	for i := range comments {
		comment := &comments[i]
		switch {
		case comment.Problem != "":
			continue
		case !slices.Contains(codes, comment.Code):
			comment.Problem = "names no rule: " + prose.Quote(comment.Code)
			if i < mostSuggestions {
				comment.Problem += prose.Suggest(comment.Code, codes)
			}
			continue
		}
		if _, tried := trials[comment.Code]; !tried {
			trials[comment.Code] = try(comment.Code)
		}
		comment.Problem = comment.problemAfter(trials[comment.Code])
	}
	return comments
}

func (c *Comment) problemAfter(trial Trial) string {
	isNeeded := slices.ContainsFunc(c.lines, func(line int) bool { return trial.Lines[line] || line == wholeFile && len(trial.Lines) > 0 })
	switch {
	case trial.Locked:
		return "cannot silence " + c.Code + ", which is locked; mend the finding, and remove the comment"
	case trial.Lines != nil && !isNeeded:
		return "suppresses nothing, as " + c.Code + " finds nothing there; remove it"
	}
	return ""
}
