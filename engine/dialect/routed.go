package dialect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

const handbookName = "HANDBOOK.md"

var routed = Dialect{
	Name:      handoff.DialectRouted,
	Recognize: isRouted,
	Map:       mapRouted,
}

func isRouted(source Source) bool {
	if source.File.Syntax != tree.Markdown {
		return false
	}
	data := source.File.Frontmatter
	if data.Get("next_agent") != nil || data.Get("producer") != nil || mangledFrontmatter(source.File).Stated() {
		return true
	}
	return source.Name == "HANDOFF.md" && strings.Contains(source.Beside(handbookName), "next_agent")
}

func routedShape(protocol *handoff.Protocol, data *tree.Node) *handoff.Shape {
	oneOf := func(values ...string) *handoff.Shape { return &handoff.Shape{Type: handoff.StringType, OneOf: values} }
	names := append(protocol.Names(), slices.Sorted(maps.Keys(protocol.Providers))...)
	role := &handoff.Shape{Type: handoff.StringType, OneOf: names, IgnoreCase: true}
	stories := &handoff.Shape{Type: handoff.ArrayType, Element: &anyString}
	if data.Get("remaining_stories").IsText() {
		stories = &anyString
	}
	keys := []handoff.Key{
		{Name: "next_agent", Shape: role},
		{Name: "producer", Shape: role},
		{Name: "reason", Shape: &text},
		{Name: "status", Shape: oneOf(handoff.Statuses()...), Optional: true},
		{Name: "close_type", Shape: oneOf(handoff.CloseStory, handoff.CloseEpic), Optional: true},
		{Name: "remaining_stories", Shape: stories, Optional: true},
		{Name: "bounce_count", Shape: &handoff.Shape{Type: handoff.CountType}, Optional: true},
		{Name: "evidence_present", Shape: &boolean, Optional: true, Needs: "status"},
		{Name: "selection_basis", Shape: oneOf("priority", "manual_order", "created_at"), Optional: true},
	}
	for _, name := range [...]string{"epic_id", "story_id", "story_title", "tracker_issue", "tracker_url"} {
		keys = append(keys, handoff.Key{Name: name, Shape: &anyString, Optional: true})
	}
	return &handoff.Shape{Type: handoff.ObjectType, Keys: keys}
}

func mapRouted(source Source) *handoff.Handoff {
	data, protocol := source.File.Frontmatter, source.Protocol
	if protocol == nil {
		protocol = handoff.DefaultProtocol()
	}
	route := routeOf(protocol, data)
	route.TrackerMode, route.Mangled = isTrackerMode(source.Beside(handbookName)), mangledFrontmatter(source.File)
	readBody(source.File, route)

	model := source.Labelled()
	model.Route, model.Finished = route, handoff.Value{}
	model.Unfilled = slices.Concat(model.Unfilled, unfilledIn(route.Evidence), unfilledIn(route.WorkPacket),
		unfilledKeys(route), unfilledLines(source.File))
	model.Owner, model.StatusText, model.Commit = route.Next, route.Status, route.ScopeSHA
	model.Status, model.NextSteps, model.NextStepsNode = handoff.InProgress, nil, route.Next.Node
	if data != nil {
		model.Fields = contract{nullIsAbsent: true}.bind(routedShape(protocol, data), data)
	}
	if route.Next.Stated() {
		model.NextSteps = []handoff.Value{{Text: route.Next.Text + ": " + route.Reason.Text, Node: route.Next.Node}}
	}
	for _, objective := range [...]handoff.Value{route.Reason, route.StoryTitle, route.WorkPacket.Get(handoff.PacketObjective)} {
		if objective.Stated() {
			model.Objective = objective
		}
	}
	switch route.Status.Text {
	case handoff.MissingContext, handoff.ImplementationFailure, handoff.EscalateToUser:
		model.Status = handoff.Blocked
		if len(model.Blockers) == 0 && route.Reason.Stated() {
			model.Blockers = []handoff.Blocker{{Value: route.Reason, Tentative: true}}
		}
	}
	return model
}

func routeOf(protocol *handoff.Protocol, data *tree.Node) *handoff.Route {
	get := func(key string) handoff.Value { return value(data.Get(key)) }
	role := func(key string) handoff.Value {
		stated := get(key)
		name := strings.ToLower(stated.Text)
		stated.Text = cmp.Or(protocol.Providers[name], name)
		return stated
	}
	// A slot such as {{sha}} or [sha] is a collection to YAML.
	sha := func(key string) handoff.Value {
		stated := get(key)
		if stated.Node != nil && stated.Node.Kind >= tree.Object {
			stated.Text = stated.Node.Raw()
		}
		if strings.TrimSpace(stated.Text) == "" || stated.Text == handoff.PendingCommit {
			stated.Text = ""
		}
		return stated
	}
	route := &handoff.Route{
		Protocol: protocol, Producer: role("producer"), Next: role("next_agent"), Reason: get("reason"),
		Status: get("status"), Close: get("close_type"), ScopeSHA: sha("scope_sha"), PriorSHA: sha("prior_sha"),
		Epic: get("epic_id"), Story: get("story_id"), StoryTitle: get("story_title"),
		TrackerIssue: get("tracker_issue"), TrackerURL: get("tracker_url"),
	}
	stories := data.Get("remaining_stories")
	if stories != nil && stories.Kind != tree.Null {
		route.RemainingNode, route.Remaining = stories, storiesOf(stories)
	}
	return route
}

func storiesOf(list *tree.Node) (stories []handoff.Value) {
	entries := elements(list)
	if list.IsText() {
		entries = []*tree.Node{list}
	}
	for _, entry := range entries {
		story := value(entry)
		if entry.Kind == tree.Object && len(entry.Children) > 0 { // "S2: Export" without quotes still names the story
			story.Text = entry.Children[0].Key
		}
		if strings.TrimSpace(story.Text) != "" {
			stories = append(stories, story)
		}
	}
	return stories
}

func isTrackerMode(handbook string) bool {
	const heading = "Linear Mode: validator"
	if !strings.Contains(handbook, heading) {
		return false
	}
	// A handbook may well show the heading in a code block, to say how the mode is turned on.
	for node := range tree.Parse(handbookName, []byte(handbook)).Root.All() {
		if node.Kind == tree.Section && node.Level == 2 && node.Key == heading {
			return true
		}
	}
	return false
}
