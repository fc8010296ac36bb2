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

// Reference names a pull request.
type Reference struct {
	// Repository is "owner/name" or an address. It is empty when the task does not say.
	Repository string
	Number     int
}

var pullRequestSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bpr(?: ?#(\d+)|:\s*#?(\d+\b)?)`) })

// A bare "#7" may be an issue, so it counts only in a list such as "PRs #6 and #7".
var bareMention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:prs?|pull requests?)[ :#]+\d+\b(?:(?:[ ,/&+]|and|or)+#\d+)*`)
})

// qualifiedMention matches "https://host/owner/name/pull/7" and "owner/name#7".
var qualifiedMention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((?:[\w.-]+/)+[\w.-]+)(/pulls?/|#)(\d+)`)
})

// linkPullRequest makes the task PRLinked if it is about a pull request.
func (t *Task) linkPullRequest(metadata *tree.Node) {
	described := parseReference(labelled(t.Description, "pr"))
	noted := parseReference(text(metadata.Get("pr")))
	declared := cmp.Or(described, noted)
	source := text(metadata.Get("source"))
	sign := pullRequestSign().FindStringSubmatch(t.Subject)
	switch {
	case described.Number > 0 && labelled(t.Description, "checkbox text") != "":
		t.PullRequest = described.Number
	case sign != nil:
		t.PullRequest = cmp.Or(declared.Number, number(sign[1]+sign[2]))
	case source == "pr" || strings.HasPrefix(source, "pr-"):
		t.PullRequest = declared.Number
	default:
		return
	}
	t.Kind = PRLinked
	t.Declared = declared.Number > 0

	all := []Reference{described, noted, {Number: t.PullRequest}}
	for _, key := range []string{"repo", "repository"} {
		all = append(all, Reference{labelled(t.Description, key), t.PullRequest}, Reference{text(metadata.Get(key)), t.PullRequest})
	}
	for _, where := range []string{t.Subject, t.Description, text(metadata.Get("pr_url")), text(metadata.Get("url"))} {
		all = append(all, mentioned(where, t.PullRequest)...)
	}
	all = slices.DeleteFunc(all, func(r Reference) bool { return r.Number == 0 })
	slices.SortFunc(all, func(a, b Reference) int {
		return cmp.Or(a.Number-b.Number, strings.Compare(a.Repository, b.Repository))
	})
	t.References = slices.Compact(all)
}

// parseReference reads "7", "#7", "owner/name#7" or a pull request's address.
func parseReference(value string) Reference {
	if match := qualifiedMention().FindStringSubmatch(value); match != nil {
		return Reference{match[1], number(match[3])}
	}
	return Reference{Number: number(value)}
}

// mentioned returns the pull requests in a text. As "owner/name#7" may be an issue, it counts only with the task's own number.
func mentioned(text string, own int) (references []Reference) {
	for _, mention := range bareMention().FindAllString(text, -1) {
		for digits := range strings.FieldsFuncSeq(mention, func(r rune) bool { return r < '0' || r > '9' }) {
			references = append(references, Reference{Number: number(digits)})
		}
	}
	for _, match := range qualifiedMention().FindAllStringSubmatch(text, -1) {
		reference := Reference{match[1], number(match[3])}
		if match[2] != "#" || reference.Number == own {
			references = append(references, reference)
		}
	}
	return references
}

func number(text string) int {
	n, err := strconv.Atoi(strings.TrimPrefix(text, "#"))
	if err != nil {
		return 0
	}
	return max(n, 0)
}
