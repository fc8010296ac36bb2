package routed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tracker"
	"github.com/handofflint/handofflint/engine/tree"
)

const (
	eventKey = "llm_handoff_event"

	tracked      = "tracker_issue: BIL-7\ntracker_url: https://tracker.example/BIL-7\n"
	picked       = "selection_basis: priority\n"
	exampleEvent = "```yaml\n" + eventKey +
		":\n  version: 1\n  issue: BIL-7\n  tracker_url: https://tracker.example/BIL-7\n  producer: planner\n  next_agent: backend\n```"
)

var trackerHandbook = []engine.File{{Name: "HANDBOOK.md", Text: "## Linear Mode: validator\n"}}

var trackerMismatch = &engine.Rule{
	Code:     "tracker_mismatch",
	Summary:  "The issue's newest event says what the handoff says",
	Tags:     []string{tag.Tracker},
	Dialects: onlyRouted,
	Why: `People follow the work in the tracker, and agents in the handoff. When the HANDBOOK.md beside the file has the heading
"## Linear Mode: validator", the two must agree. The newest comment that is one fenced YAML block with the root key
` + eventKey + ` has version 1, and the handoff's issue, URL, roles, status and commit. For a handoff from the validator
or finalizer only the issue and URL are compared. Pass the comments with --tracker-comments.

In that mode story_id is the tracker_issue, and a planner's assignment has a selection_basis. In any mode tracker_url is
the web address of that issue. These three are warnings.`,
	Example: engine.Example{
		Given: engine.Given{Files: trackerHandbook, TrackerComments: []string{exampleEvent}},
		Bad:   assigning + "tracker_issue: BIL-8\ntracker_url: https://tracker.example/BIL-7\n" + picked + body + packet,
		Good:  assigning + tracked + picked + body + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		checkTrackerKeys(pass, route)
		if !route.TrackerMode || pass.File.Frontmatter == nil {
			return
		}
		issue := slot(pass, "tracker_issue")
		if !route.TrackerIssue.Stated() {
			pass.Report(issue, "the handbook asks for tracker evidence, but tracker_issue is missing; write the id of the leased issue")
			return
		}
		if tracker.Comments.Of(pass) == nil {
			return
		}
		event := newestEvent(tracker.Comments.Of(pass))
		switch {
		case event == nil:
			pass.Report(issue, "the issue has no comment that is one fenced YAML block with the root key %s; post one for this turn", eventKey)
		case event.Fault != nil:
			pass.Report(issue, "the newest %s comment cannot be read: %s", eventKey, event.Fault.Message)
		default:
			compareEvent(pass, route, event.Root.Get(eventKey))
		}
	},
}

func newestEvent(comments []tracker.Comment) *tree.File {
	comments = slices.Clone(comments)
	slices.SortStableFunc(comments, func(a, b tracker.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	for _, comment := range slices.Backward(comments) {
		root := tree.Parse("comment.md", []byte(comment.Body)).Root
		if root == nil || len(root.Children) != 1 || !isFencedYAML(root.Children[0]) {
			continue
		}
		event := tree.Parse("event.yaml", []byte(root.Children[0].Text))
		if event.Root.Get(eventKey) != nil {
			return event
		}
	}
	return nil
}

func isFencedYAML(node *tree.Node) bool {
	opening, _, _ := strings.Cut(node.Raw(), "\n")
	language := strings.ToLower(strings.Trim(opening, "`~ \t"))
	mayBeYAML := language == "yaml" || language == "yml" || language == ""
	return node.Kind == tree.Code && !node.Unclosed && mayBeYAML
}

func compareEvent(pass *engine.Pass, route *handoff.Route, event *tree.Node) {
	says := func(key string) string {
		if node := event.Get(key); node.IsText() {
			return node.Text
		}
		return ""
	}
	show := func(text string) string {
		if text == "" {
			return "not set"
		}
		return strconv.Quote(prose.Shorten(text, 200))
	}
	compare := func(eventKey, key string, own handoff.Value, same func(a, b string) bool) {
		if !same(says(eventKey), own.Text) {
			pass.Report(slot(pass, key),
				"%s is %s here, but %s is %s in the tracker's newest event; mend the handoff, or post an event that matches it",
				key, show(own.Text), eventKey, show(says(eventKey)))
		}
	}
	equal := func(a, b string) bool { return a == b }
	sameRole := func(said, own string) bool {
		said = strings.ToLower(said)
		return cmp.Or(route.Protocol.Providers[said], said) == own
	}

	if version := says("version"); version != "1" {
		pass.Report(route.TrackerIssue.Node, "version is %s in the tracker's newest event, but must be 1; post an event with version: 1",
			show(version))
		return
	}
	compare("issue", "tracker_issue", route.TrackerIssue, equal)
	compare("tracker_url", "tracker_url", route.TrackerURL, equal)
	// These two post no event of their own.
	producer := route.Protocol.Role(route.Producer.Text).Like
	if producer == handoff.Validator || producer == handoff.Finalizer {
		return
	}
	compare("producer", "producer", route.Producer, sameRole)
	compare("next_agent", "next_agent", route.Next, sameRole)
	if route.Status.Stated() {
		compare("status", "status", route.Status, equal)
	}
	if handoff.IsCommitID(says("commit_sha")) {
		compare("commit_sha", "scope_sha", route.ScopeSHA, sameCommit)
	}
}
