package store

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/tree"
)

// Kind is where a task came from, which decides who runs it and what shows that it is done.
type Kind string

// The kinds. A task has the first that fits.
const (
	Handover Kind = "handover"
	Handoff  Kind = "handoff"
	PRLinked Kind = "pr-linked"
	General  Kind = "general"
)

var pullRequestSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bpr(?: ?#(\d+)|:\s*#?(\d+\b)?)`) })

func (t *Task) classify(metadata *tree.Node) {
	source, flag := text(metadata.Get("source")), metadata.Get("handoff")
	flagged := flag != nil && flag.Kind != tree.Null && flag.Text != "false" && (flag.Kind != tree.String || flag.Text != "")
	described := number(labelled(t.Description, "pr"))
	sign := pullRequestSign().FindStringSubmatch(t.Subject)
	switch {
	case source == "handover" || strings.HasPrefix(t.Subject, "Handover:") || strings.Contains(t.Description, "## Handover"):
		t.Kind = Handover
	case source == "handoff" || flagged || strings.Contains(t.Description, "**Source Session**:"):
		t.Kind, t.Target = Handoff, text(metadata.Get("target_cwd"))
	case described > 0 && labelled(t.Description, "checkbox_text") != "":
		t.Kind, t.PullRequest = PRLinked, described
	case sign != nil:
		t.Kind, t.PullRequest = PRLinked, cmp.Or(number(sign[1]+sign[2]), described, number(text(metadata.Get("pr"))))
	case source == "pr" || strings.HasPrefix(source, "pr-"):
		t.Kind, t.PullRequest = PRLinked, cmp.Or(described, number(text(metadata.Get("pr"))))
	}
	if t.Kind == PRLinked {
		t.PullRequests = slices.Concat([]int{t.PullRequest, described, number(text(metadata.Get("pr")))}, mentioned(t.Subject), mentioned(t.Description))
		slices.Sort(t.PullRequests)
		t.PullRequests = slices.DeleteFunc(slices.Compact(t.PullRequests), func(n int) bool { return n == 0 })
	}
}

// A bare "#7" may be an issue, so it counts only in a list such as "PRs #6 and #7".
var pullRequestMention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:prs?|pull requests?)[ :#]+\d+\b(?:(?:[ ,/&+]|and|or)+#\d+)*|/pull/\d+`)
})

func mentioned(text string) (numbers []int) {
	for _, mention := range pullRequestMention().FindAllString(text, -1) {
		for digits := range strings.FieldsFuncSeq(mention, func(r rune) bool { return r < '0' || r > '9' }) {
			numbers = append(numbers, number(digits))
		}
	}
	return numbers
}

// Checkbox returns the real text of the pull request's checkbox that the task stands for, or nothing.
func (t *Task) Checkbox() string {
	root := t.file().Root
	return cmp.Or(labelled(text(root.Get("description")), "checkbox_text"), text(root.Get("metadata").Get("checkbox_text")))
}

// labelled returns the value of the first line "label: value".
func labelled(description, label string) string {
	for line := range strings.Lines(description) {
		if key, value, ok := strings.Cut(line, ":"); ok && strings.TrimLeft(key, " \t-") == label {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func number(text string) int {
	n, err := strconv.Atoi(strings.TrimPrefix(text, "#"))
	if err != nil {
		return 0
	}
	return max(n, 0)
}
