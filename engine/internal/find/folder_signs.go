package find

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	storeNames   = prose.Named("file.store")
	journalNames = prose.Named("file.journal")
)

// isStore reports a folder that is for handoffs.
func isStore(name string) bool {
	return listed(strings.ToLower(strings.TrimLeft(name, "._")), storeNames)
}

// folderSigns is what the folders on the way to a file say about it.
type folderSigns struct {
	name string
	// store says that one of them is for handoffs.
	store bool
	// suggestive says that the last one has a name such as "handoff", which a package of code may have too.
	suggestive bool
	// planning says that one of them holds a folder for each piece of work, which may have any name.
	planning bool
	// hidden says that the last one starts with a dot, as the settings of a tool do.
	hidden bool
	// unmeant names one that holds no live handoffs, such as "templates".
	unmeant string
	// ambiguous names one such as "commands", which may hold an agent's commands or a program's source.
	ambiguous string
}

// signsOf returns the state of the folder at which a search starts, given the names on the way to it.
// It was asked for, so none of them counts against it.
func signsOf(names []string) folderSigns {
	var f folderSigns
	for _, name := range names {
		f = f.enter(name)
		f.store = f.store || isStore(name)
	}
	f.unmeant, f.ambiguous = "", ""
	return f
}

// enter returns the state of a subfolder.
func (f folderSigns) enter(name string) folderSigns {
	lower := strings.ToLower(name)
	holdsSamples := among(lower, "templates", "template", "_templates", "skills",
		"testdata", "fixtures", "__fixtures__", "test-output", "issue_template", ".changeset")
	belongsToTool := among(f.name, ".github", ".claude", ".cursor", ".opencode")
	holdsSettings := belongsToTool && among(lower, "workflows", "actions", "agents", "rules", "instructions", "command")
	mayHoldOrders := among(lower, "commands", "prompts", "patterns", "protocols", "schemas", "workflows")
	// An agent names its plan after the prompt, which may well speak of a handoff.
	holdsAgentPlans := belongsToTool && lower == "plans"
	switch {
	case isStore(name) && f.name != "skills":
		f.store = true
	case holdsSamples, holdsSettings, mayHoldOrders && f.hidden:
		f.unmeant = name
	case mayHoldOrders, holdsAgentPlans:
		f.ambiguous = name
	}
	f.name = lower
	f.suggestive = gradeOf(name) == plain || journalNames.In(name)
	f.planning = f.planning || among(lower, ".planning", "phases", "milestones", "plans", "thoughts")
	f.hidden = len(name) > 1 && name[0] == '.'
	return f
}

// prunes says why a search does not enter a subfolder, or is empty.
func (f folderSigns) prunes(name string) string {
	switch {
	case isVersionControl(name):
		return "it belongs to version control"
	case name == ".handofflint":
		return "it holds handofflint's own files"
	case among(name, "node_modules", "bower_components", ".venv", "venv", "site-packages", "Pods"):
		return "it holds dependencies"
	case among(name, "__pycache__", ".tox", ".next", ".nuxt", ".gradle", ".terraform", ".cache"):
		return "it is a tool's cache"
	case among(name, "vendor", "target", "dist", "build") && !f.planning && !f.store:
		return "it is named like a folder of dependencies or build output; name it to have it searched"
	}
	return ""
}

// isVersionControl reports a folder that no setting makes a search enter.
func isVersionControl(name string) bool { return among(name, ".git", ".hg", ".svn") }

// objection says why a file in the folder is not taken for its name alone, or is empty.
func (f folderSigns) objection() string {
	switch {
	case f.unmeant != "":
		return "it lies under " + f.unmeant + "/, which holds no live handoffs"
	case f.ambiguous != "":
		return "it lies under " + f.ambiguous + "/, which seldom holds handoffs"
	}
	return ""
}
