package store

import (
	"cmp"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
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

func (t *Task) classify(metadata *tree.Node) {
	source, flagged := text(metadata.Get("source")), isSet(metadata.Get("handoff"))
	switch {
	case source == "handover" || strings.HasPrefix(t.Subject, "Handover:") || strings.Contains(t.Description, "## Handover"):
		t.Kind = Handover
	case source == "handoff" || flagged || strings.Contains(t.Description, "**Source Session**:"):
		t.Kind = Handoff
		t.Target = cmp.Or(text(metadata.Get("target_cwd")), describedTarget(t.Description))
	default:
		t.linkPullRequest(metadata)
	}
}

var targetLabels = prose.Named("work.target")

// describedTarget returns the folder in a line such as "**Target Directory**: `/srv/shop`".
func describedTarget(description string) string {
	for _, label := range targetLabels.Entries() {
		value := labelled(description, label)
		for span := range prose.CodeSpans(value) {
			return span.Code
		}
		if value != "" {
			return value
		}
	}
	return ""
}

// Checkbox returns the real text of the pull request's checkbox that the task stands for, or nothing.
func (t *Task) Checkbox() string {
	root := t.file().Root
	return cmp.Or(labelled(text(root.Get("description")), "checkbox text"), text(root.Get("metadata").Get("checkbox_text")))
}

// labelled returns the value of the first line "label: value". The line may be an item of a list,
// and its label may be bold, in any case, or have "_" for a space.
func labelled(description, label string) string {
	for line := range strings.Lines(description) {
		key, value, found := strings.Cut(line, ":")
		name := strings.ReplaceAll(strings.Trim(key, " \t-*`"), "_", " ")
		if !found || !strings.EqualFold(name, label) {
			continue
		}
		if strings.Count(key, "**") == 1 {
			value = strings.TrimPrefix(value, "**")
		}
		return strings.TrimSpace(value)
	}
	return ""
}

// isSet reports a flag that is there, and is not null, false or the empty string.
func isSet(flag *tree.Node) bool {
	if flag == nil || flag.Kind == tree.Null {
		return false
	}
	isEmpty := flag.Kind == tree.String && flag.Text == ""
	return !isEmpty && flag.Text != "false"
}
