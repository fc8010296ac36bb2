package routed

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// checkTrackerKeys holds the frontmatter's tracker keys against each other, which takes no comments.
func checkTrackerKeys(pass *engine.Pass, route *handoff.Route) {
	warn, issue := warner(pass), route.TrackerIssue
	if isFilled(route.TrackerURL) {
		checkTrackerURL(warn, route)
	}
	if !route.TrackerMode {
		return
	}
	if isFilled(issue) && isFilled(route.Story) && storyKey(route.Story.Text) != storyKey(issue.Text) {
		warn(route.Story.Node, "in Linear mode the story is the leased issue, but tracker_issue is %s; write one id in both",
			prose.Quote(issue.Text))
	}
	assigns := producerPlays(route, handoff.Planner) && route.Protocol.Role(route.Next.Text).Implementer
	basis := slot(pass, "selection_basis")
	if assigns && !basis.IsText() {
		warn(basis, "in Linear mode an assignment says how its issue was picked; write selection_basis: priority, manual_order or created_at")
	}
}

func isFilled(value handoff.Value) bool { return value.Stated() && !prose.IsSlot(value.Text) }

func checkTrackerURL(warn reporter, route *handoff.Route) {
	stated := route.TrackerURL
	address, err := url.Parse(stated.Text)
	isWeb := err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Hostname() != ""
	if !isWeb || strings.ContainsFunc(stated.Text, unicode.IsSpace) {
		warn(stated.Node, "tracker_url is %s, which is no web address; write the issue's URL, starting with https://", prose.Quote(stated.Text))
		return
	}
	team, number, _ := strings.Cut(strings.ToLower(route.TrackerIssue.Text), "-")
	for _, segment := range strings.Split(strings.ToLower(address.Path), "/") {
		other, ofTeam := strings.CutPrefix(segment, team+"-")
		if ofTeam && isNumber(other) && isNumber(number) && other != number {
			warn(stated.Node, "tracker_url leads to another issue than %s; write that issue's URL", prose.Quote(route.TrackerIssue.Text))
			return
		}
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
