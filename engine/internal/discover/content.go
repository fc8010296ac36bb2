package discover

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// RuledOut returns why a file's content shows that it is no handoff, or nothing. The model is nil for an unreadable file.
func RuledOut(file *tree.File, model *handoff.Handoff, plainName bool) string {
	if file.Syntax != tree.Markdown {
		return otherData(file)
	}
	// Editors and site generators add frontmatter to whatever they touch, so it cannot outweigh both the name and the text.
	if plainName && model != nil && speaksOfWork(model) {
		return ""
	}
	return otherPage(file.Frontmatter)
}

func speaksOfWork(model *handoff.Handoff) bool {
	return model.NextStepsNode != nil || model.BlockersNode != nil || model.StatusText.Stated() || len(model.Completed) > 0
}

func otherData(file *tree.File) string {
	if file.Root.Get("$schema") != nil && file.Root.Get("properties") != nil {
		return "it is a JSON Schema"
	}
	if file.Syntax == tree.YAML && file.Root.Get("jobs") != nil && file.Root.Get("on") != nil {
		return "it is a workflow"
	}
	return ""
}

func otherPage(frontmatter *tree.Node) string {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return frontmatter.Get(key) != nil })
	}
	if has("status", "next_agent", "date", "created", "branch") {
		return ""
	}
	instructsAgent := has("allowed-tools", "argument-hint", "disable-model-invocation", "alwaysApply", "applyTo")
	if instructsAgent || has("description") && has("name", "tools", "model") {
		return "its frontmatter defines a skill, command or agent"
	}
	if has("sidebar_position", "sidebar_label", "sidebarTitle", "layout", "permalink", "nav_order") {
		return "its frontmatter is that of a documentation page"
	}
	return ""
}
