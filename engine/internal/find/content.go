package find

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// ruledOut returns why a file's content shows that it is no handoff, or nothing. The model is nil for an unreadable file.
// A surprising reason overrules a name that plainly says handoff.
func ruledOut(file *tree.File, model *handoff.Handoff, grade grade) (reason string, surprising bool) {
	if isOwnOutput(file) {
		return "it is one of handofflint's own reports", false
	}
	if reason := otherContent(file, model, grade); reason != "" {
		return reason, grade == plain
	}
	if grade == doubtful && !readsAsHandoff(file, model) {
		return "its path suggests a handoff, but it does not say where some work stands and what comes next", false
	}
	return "", false
}

func otherContent(file *tree.File, model *handoff.Handoff, grade grade) string {
	if file.Syntax == tree.JSON || file.Syntax == tree.YAML {
		return otherData(file)
	}
	if isChangeset(file.Frontmatter) {
		return "it is a changeset"
	}
	// A handoff may follow another kind's outline, or quote a command, but then it also says what to do.
	listsSteps := model != nil && model.NextStepsNode != nil && nextStepLabels.In(model.NextStepsNode.Key)
	if grade == doubtful || !listsSteps {
		if reason := otherOutline(file); reason != "" {
			return reason
		}
	}
	// Editors and site generators add frontmatter to whatever they touch, so it cannot outweigh both the name and the text.
	if grade == plain && model != nil && speaksOfWork(model) {
		return ""
	}
	return otherPage(file.Frontmatter)
}

var (
	nextStepLabels = prose.Named("label.next_step")
	careerHeadings = prose.Named("outline.experience", "outline.education")
	choiceHeadings = prose.Named("outline.decision", "outline.consequences")
	choiceTitles   = prose.Named("outline.decision_title")
)

// otherOutline knows a kind of document by its headings.
func otherOutline(file *tree.File) string {
	var headings []string
	for node := range file.Root.All() {
		if node.Kind == tree.Section {
			headings = append(headings, node.Key)
		}
	}
	switch {
	case len(headings) == 0:
		return ""
	case hasBoth(headings, careerHeadings):
		return "it is a résumé"
	case choiceTitles.In(headings[0]), hasBoth(headings, choiceHeadings):
		return "it is a decision record"
	case strings.Contains(file.Text, "$ARGUMENTS") && !prose.InCode(file.Text, strings.Index(file.Text, "$ARGUMENTS")):
		return "it is an agent's command, which takes $ARGUMENTS"
	}
	return ""
}

// hasBoth reports whether each of a set's two lists has a heading.
func hasBoth(headings []string, pair *prose.Phrases) bool {
	var found [2]bool
	for _, heading := range headings {
		if match, ok := pair.Find(heading); ok {
			found[match.List] = true
		}
	}
	return found[0] && found[1]
}

// isChangeset reports frontmatter that does nothing but give packages the size of their next release.
func isChangeset(frontmatter *tree.Node) bool {
	if frontmatter == nil || len(frontmatter.Children) == 0 {
		return false
	}
	isOther := func(entry *tree.Node) bool {
		return !among(entry.Text, "major", "minor", "patch") || among(entry.Key, "severity", "priority", "impact")
	}
	return !slices.ContainsFunc(frontmatter.Children, isOther)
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

var (
	standingLabels = prose.Named("file.standing")
	aheadLabels    = prose.Named("file.ahead")
	handingOver    = prose.Named("file.handing_over")
)

// readsAsHandoff reports whether a document says where some work stands, and gives another sign of being left for a successor.
// A tutorial has next steps but no state, and a table of results has a state but nothing else.
func readsAsHandoff(file *tree.File, model *handoff.Handoff) bool {
	if model == nil {
		return false
	}
	hasState := model.StatusText.Stated() || model.Finished.Stated() || len(model.Completed)+len(model.Running) > 0
	looksAhead := model.NextStepsNode != nil || model.BlockersNode != nil
	isAnchored := model.Updated.Valid || model.Commit.Stated()
	addressed := false
	for node := range file.Root.All() {
		hasState = hasState || standingLabels.In(node.Key)
		looksAhead = looksAhead || aheadLabels.In(node.Key)
		addressed = addressed || node.Kind == tree.Section && handingOver.In(node.Key)
	}
	if hasState {
		return looksAhead || len(model.NextSteps) > 0 || addressed && isAnchored
	}
	// A step that no label introduces is too little here: any page about handoffs speaks of "the next agent".
	return looksAhead && (addressed || isAnchored)
}
