package dialect

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	taskID     = handoff.Shape{Type: handoff.IDType}
	taskIDs    = handoff.Shape{Type: handoff.ArrayType, Element: &taskID}
	taskStatus = handoff.Shape{Type: handoff.StringType, OneOf: []string{"pending", "in_progress", "completed"}}
	taskShape  = handoff.Shape{Type: handoff.ObjectType, Keys: []handoff.Key{
		{Name: "id", Shape: &taskID},
		{Name: "subject", Shape: &text},
		{Name: "description", Shape: &anyString},
		{Name: "status", Shape: &taskStatus},
		{Name: "blocks", Shape: &taskIDs},
		{Name: "blockedBy", Shape: &taskIDs},
		{Name: "activeForm", Shape: &anyString, Optional: true},
		{Name: "owner", Shape: &anyString, Optional: true},
		{Name: "metadata", Shape: &handoff.Shape{Type: handoff.ObjectType}, Optional: true},
	}}
)

var task = Dialect{
	Name:      handoff.DialectTask,
	Recognize: isTask,
	Map:       mapTask,
	Named:     isNumbered,
	Damaged:   func(file *tree.File) bool { return len(file.Root.Children) == 0 || file.Root.Get("id") != nil },
}

// idOfName returns the id that a file name such as "12.json" or "12.JSON" gives.
func idOfName(name string) (string, bool) {
	id, ok := strings.CutSuffix(strings.ToLower(name), ".json")
	return id, ok && isDecimal(id)
}

func isNumbered(name string) bool {
	_, numbered := idOfName(name)
	return numbered
}

func isTask(source Source) bool {
	file := source.File
	if file.Root == nil {
		return isNumbered(source.Name) && strings.Contains(file.Text, `"subject"`)
	}
	data := file.Data()
	if file.Syntax == tree.Markdown || isClearlyV1(data) || isPacket(source) {
		return false
	}
	hasSubject := data.Get("subject") != nil
	hasEdges := data.Get("blockedBy") != nil || data.Get("blocks") != nil
	if hasSubject && hasEdges {
		return true
	}
	// In a task's file, half the sign will do: the missing half is the fault to report.
	id, named := idOfName(source.Name)
	if !named {
		return false
	}
	if hasEdges {
		const enoughKeys = 4
		return countKeys(data, &taskShape) >= enoughKeys
	}
	// A subject alone is common, as in an exported ticket, so it needs a task's id and status too.
	hasID := value(data.Get("id")).Text == id
	hasStatus := slices.Contains(taskStatus.OneOf, value(data.Get("status")).Text)
	return hasSubject && hasID && hasStatus
}

func mapTask(source Source) *handoff.Handoff {
	root, shape := source.data(), &taskShape
	// Standard input and pipes have no extension, and no stem to compare with.
	if extension := path.Ext(source.Name); len(extension) > 1 {
		shape = withKey(shape, "id", &handoff.Shape{Type: handoff.IDType, OneOf: []string{strings.TrimSuffix(source.Name, extension)}})
	}
	task := &handoff.Task{
		ID: value(root.Get("id")), Subject: value(root.Get("subject")), Description: value(root.Get("description")),
		Blocks: texts(root.Get("blocks")), BlockedBy: texts(root.Get("blockedBy")),
	}
	// Without edits, Apply gives the file as it was saved.
	task.ByteOrderMark = bytes.HasPrefix(source.File.Apply(), []byte("\uFEFF"))
	if mark := root.Get("metadata").Get("_internal"); isTruthy(mark) {
		task.Internal = mark
	}
	model := &handoff.Handoff{
		Task: task, Fields: contract{}.bind(shape, root), Title: task.Subject, Objective: task.Subject,
		Owner: value(root.Get("owner")), StatusText: value(root.Get("status")), Criteria: checklist(task.Description),
	}
	switch model.StatusText.Text {
	case "pending":
		model.Status = handoff.Ready
	case "in_progress":
		model.Status = handoff.InProgress
	case "completed":
		model.Status, model.Finished = handoff.Complete, model.StatusText
	}
	if model.Status != handoff.Complete && task.Subject.Stated() {
		model.NextSteps = []handoff.Value{task.Subject}
	}
	return model
}

// isTruthy reports whether JavaScript, in which Claude Code is written, takes a value for true.
func isTruthy(node *tree.Node) bool {
	if node == nil || node.Kind == tree.Null {
		return false
	}
	if node.Kind == tree.String {
		return node.Text != ""
	}
	if number, err := strconv.ParseFloat(node.Text, 64); err == nil {
		return number != 0
	}
	return node.Text != "false"
}

// checklist returns the checkboxes of a description, which is Markdown inside a JSON string.
func checklist(description handoff.Value) []handoff.Criterion {
	var criteria []handoff.Criterion
	for line := range strings.Lines(description.Text) {
		line, met := strings.TrimSpace(line), tree.Checked
		if len(line) < len("- [ ] x") || !strings.ContainsAny(line[:1], "-*+") {
			continue
		}
		switch line[1:6] {
		case " [ ] ":
			met = tree.Unchecked
		case " [x] ", " [X] ":
		default:
			continue
		}
		node := description.Node
		criteria = append(criteria, handoff.Criterion{
			Value:   handoff.Value{Text: strings.TrimSpace(line[6:]), Node: node},
			Element: node,
			Met:     met,
			MetNode: node,
		})
	}
	return criteria
}
