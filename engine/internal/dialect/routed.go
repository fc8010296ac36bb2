package dialect

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

func isRouted(source Source) bool {
	data := source.File.Frontmatter
	return data.Get("next_agent") != nil || data.Get("producer") != nil ||
		source.Name == "HANDOFF.md" && strings.Contains(source.Handbook(), "next_agent")
}

func routedShape(protocol *handoff.Protocol, data *tree.Node) *handoff.Shape {
	oneOf := func(values ...string) *handoff.Shape { return &handoff.Shape{Type: handoff.StringType, OneOf: values} }
	role := &handoff.Shape{Type: handoff.StringType, OneOf: protocol.Names(), IgnoreCase: true}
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
	route := routeOf(data)
	route.Protocol = protocol
	route.TrackerMode = slices.ContainsFunc(strings.Split(source.Handbook(), "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "## Linear Mode: validator"
	})
	readBody(source.File, route)

	model := freeform.MapLabelled(source.File, source.Vocabulary)
	model.Route, model.Finished = route, handoff.Value{}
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
		if model.Status = handoff.Blocked; len(model.Blockers) == 0 && route.Reason.Stated() {
			model.Blockers = []handoff.Blocker{{Value: route.Reason, Tentative: true}}
		}
	}
	return model
}

func routeOf(data *tree.Node) *handoff.Route {
	get := func(key string) handoff.Value { return value(data.Get(key)) }
	role := func(key string) handoff.Value {
		stated := get(key)
		stated.Text = strings.ToLower(stated.Text)
		return stated
	}
	// A slot such as {{sha}} or [sha] is a collection to YAML.
	sha := func(key string) handoff.Value {
		stated := get(key)
		if stated.Node != nil && stated.Node.Kind >= tree.Object {
			stated.Text = stated.Node.Raw()
		}
		return stated
	}
	route := &handoff.Route{
		Producer: role("producer"), Next: role("next_agent"), Reason: get("reason"),
		Status: get("status"), Close: get("close_type"), ScopeSHA: sha("scope_sha"), PriorSHA: sha("prior_sha"),
		Epic: get("epic_id"), Story: get("story_id"), StoryTitle: get("story_title"),
		TrackerIssue: get("tracker_issue"), TrackerURL: get("tracker_url"),
	}
	if stories := data.Get("remaining_stories"); stories != nil && stories.Kind != tree.Null {
		if route.RemainingNode, route.Remaining = stories, texts(stories); stories.IsText() {
			route.Remaining = []handoff.Value{value(stories)}
		}
	}
	return route
}

var refusalLabel = prose.NewPhrases("^environment refusal*")

func readBody(file *tree.File, route *handoff.Route) {
	for node := range file.Root.All() {
		first := func(into **handoff.Block, labels ...string) {
			if *into == nil {
				*into = blockOf(file, node, labels)
			}
		}
		switch title := strings.ToLower(node.Key); {
		case node.Kind == tree.Item || node.Kind == tree.Paragraph:
			if _, ok := refusalLabel.Opens(node.Statement()); ok && (node.Key != "" || node.Kind == tree.Item) {
				route.Refusals = append(route.Refusals, handoff.Value{Text: node.Text, Node: node})
			}
		case node.Kind != tree.Section || node.Level == 0:
		case title == "verification evidence" && strings.TrimSpace(file.Text[node.Head().Start:node.Head().End]) == "## Verification Evidence":
			first(&route.Evidence, handoff.CommandsRun, handoff.OutputSummary, handoff.CommitVerified, handoff.FilesChanged, handoff.UnresolvedConcerns)
		case title == "work packet":
			first(&route.WorkPacket, handoff.PacketObjective, handoff.FilesInScope, handoff.FilesOutOfBounds,
				handoff.PacketContext, handoff.VerificationCommand, handoff.ExpectedRoute)
		case title == "dropped stories":
			first(&route.Dropped)
		case title == "dispatcher verification":
			first(&route.Dispatcher)
		}
	}
}

func blockOf(file *tree.File, section *tree.Node, labels []string) *handoff.Block {
	block := &handoff.Block{Node: section}
	var collect func(parent *tree.Node)
	collect = func(parent *tree.Node) {
		for _, node := range parent.Children {
			if node.Kind != tree.Item && (node.Kind != tree.Paragraph || node.Key == "") {
				continue
			}
			written, _, _ := strings.Cut(node.Key, "(")
			label, known := prose.Nearest(written, labels)
			if !known && node.Kind == tree.Paragraph && node.Text == "" {
				collect(node) // a line such as "The packet:" above the bullets
				continue
			}
			if !known {
				label = node.Key
			}
			content := strings.TrimSpace(file.Text[node.TextRange.Start:node.Range.End])
			block.Bullets = append(block.Bullets, handoff.Bullet{Label: label, Value: handoff.Value{Text: content, Node: node}})
		}
	}
	collect(section)
	return block
}
