package dialect

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	recordTime   = handoff.Shape{Type: handoff.TimeType, Form: "2026-03-10 08:30"}
	recordStatus = handoff.Shape{Type: handoff.StringType, OneOf: []string{"active", "completed", "superseded"}}
	recordShape  = handoff.Shape{Type: handoff.ObjectType, Keys: []handoff.Key{
		{Name: "status", Shape: &recordStatus},
		{Name: "created", Shape: &recordTime},
		{Name: "updated", Shape: &recordTime},
		{Name: "resumed", Shape: &recordTime, Optional: true},
		{Name: "completed", Shape: &recordTime, Optional: true},
		{Name: "superseded", Shape: &recordTime, Optional: true},
	}}
)

var record = Dialect{
	Name:      handoff.DialectRecord,
	Recognize: isRecord,
	Map:       mapRecord,
}

func isRecord(source Source) bool {
	data := source.File.Frontmatter
	if !strings.EqualFold(value(data.Get("type")).Text, "handoff") {
		return false
	}
	_, named := handoff.RecordDate(source.Name)
	return named || data.Get("created") != nil || slices.Contains(recordStatus.OneOf, value(data.Get("status")).Text)
}

func mapRecord(source Source) *handoff.Handoff {
	data := source.data()
	model := source.Labelled()
	model.Fields = contract{parseTime: stamp.Local, nullIsAbsent: true}.bind(&recordShape, data)
	model.Updated = timeAt(data.Slot("updated"), stamp.Local)
	model.StatusText, model.Finished = value(data.Get("status")), handoff.Value{}
	switch model.StatusText.Text {
	case "active":
		model.Status = handoff.InProgress
	case "completed":
		model.Status, model.Finished = handoff.Complete, model.StatusText
	case "superseded":
		model.Status, model.Finished = handoff.Superseded, model.StatusText
	}
	preferOutline(source.File, model)
	// The topic is no more than the file's name, so it cannot stand in for the objective.
	node := model.Objective.Node
	if node == nil || node == data.Get("topic") || node == data.Get("title") {
		model.Objective = firstStatement(handoff.RecordSection(source.File, handoff.GoalSection))
	}
	record := &handoff.Record{
		Topic:   value(data.Get("topic")),
		Created: timeAt(data.Get("created"), stamp.Local), Resumed: timeAt(data.Get("resumed"), stamp.Local),
		Completed: timeAt(data.Get("completed"), stamp.Local), Superseded: timeAt(data.Get("superseded"), stamp.Local),
		SupersededBy: value(data.Get("superseded_by")),
	}
	// An unquoted [[wikilink]] is a nested list to YAML.
	link := record.SupersededBy.Node
	if link != nil && link.Kind == tree.Array && len(link.Children) > 0 {
		record.SupersededBy.Text = link.Raw()
	}
	record.Successor, record.References = successorName(record.SupersededBy.Text), referencesOf(source.File)
	record.Work, record.Mentions = workOf(record.References, model.Objective), mentionsOf(source.File)
	model.Record = record
	return model
}

// preferOutline lets the record's own section give the next action, whatever a line elsewhere calls "next".
func preferOutline(file *tree.File, model *handoff.Handoff) {
	section := handoff.RecordSection(file, handoff.NextSection)
	if section == nil {
		return
	}
	inside := slices.DeleteFunc(slices.Clone(model.NextSteps),
		func(step handoff.Value) bool { return !step.Node.Range.Overlaps(section.Range) })
	if len(inside) > 0 {
		model.NextSteps, model.NextStepsNode = inside, section
	}
}

func firstStatement(section *tree.Node) handoff.Value {
	for node := range section.All() {
		if node.Kind == tree.Section || node.Kind == tree.Comment || prose.IsSlot(node.Text) {
			continue
		}
		// "None yet" states nothing, while "No customer can export" does.
		words := len(prose.Words(node.Text))
		if words > 3 || words > 0 && !prose.SaysNone(node.Text) {
			return handoff.Value{Text: node.Text, Node: node}
		}
	}
	return handoff.Value{}
}

func successorName(link string) string {
	if _, target, ok := strings.Cut(link, "]("); ok {
		target, _, _ = strings.Cut(target, ` "`) // the link's title
		link = strings.Trim(target, "<>) ")
		if unescaped, err := url.PathUnescape(link); err == nil {
			link = unescaped
		}
	}
	link, _, _ = strings.Cut(strings.Trim(link, "[] "), "|")
	link, _, _ = strings.Cut(link, "#")
	link = strings.TrimSpace(link)
	if link == "" {
		return ""
	}
	name := path.Base(strings.ReplaceAll(link, `\`, "/"))
	if strings.EqualFold(path.Ext(name), ".md") {
		return name
	}
	return name + ".md"
}

var tickets = prose.Named("ticket.kind")

func referencesOf(file *tree.File) []string {
	var work []string
	for _, key := range [...]string{"reference", "references", "issue", "pr", "pull_request"} {
		for node := range file.Frontmatter.Get(key).All() {
			if node.IsText() && !prose.SaysNone(node.Text) && !prose.IsSlot(node.Text) {
				work = append(append(work, handoff.WorkReference(node.Text)), mentionedTickets(node.Text)...)
			}
		}
	}
	return slices.DeleteFunc(work, func(key string) bool { return key == "" })
}

func workOf(references []string, objective handoff.Value) []string {
	work := slices.Concat(references, mentionedTickets(objective.Text), []string{handoff.WorkObjective(objective.Text)})
	slices.Sort(work)
	return slices.DeleteFunc(slices.Compact(work), func(key string) bool { return key == "" })
}

func mentionsOf(file *tree.File) []string {
	var mentions []string
	for node := range file.Root.All() {
		if node.Kind == tree.Paragraph || node.Kind == tree.Item {
			mentions = append(mentions, mentionedTickets(node.Statement())...)
		}
	}
	return slices.DeleteFunc(mentions, func(key string) bool { return key == "" })
}

func mentionedTickets(text string) []string {
	var found []string
	if strings.Contains(text, "#") {
		for match := range tickets.All(text) {
			rest := strings.TrimLeft(text[match.End:], " :*")
			if number, ok := strings.CutPrefix(rest, "#"); ok {
				found = append(found, handoff.WorkReference(leadingNumber(number)))
			}
		}
	}
	if strings.Contains(text, "://") {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune("()<>[]`,\"", r) }) {
			for _, kind := range [...]string{"/issues/", "/pull/", "/merge_requests/"} {
				if project, rest, _ := strings.Cut(word, kind); leadingNumber(rest) != "" {
					found = append(found, handoff.WorkReference(project+kind+leadingNumber(rest)))
				}
			}
		}
	}
	return found
}

func leadingNumber(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}
