package hook

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// Client is a coding agent's program: where its hooks are set up, what it calls its events, and how it takes an answer.
type Client struct {
	// Name is the word in "hook NAME" and "init --NAME".
	Name string
	// Settings is the project's file of hooks, and Blank its text before it has any.
	Settings, Blank string
	// Entry is the members of one hook in that file. %s stands for the command, in JSON.
	Entry string
	// Advice is what a user must know once the hooks are added.
	Advice   string
	Triggers []Trigger

	// folderVariable is the environment variable that holds the folder in which the session started.
	folderVariable string
	// fileKeys are the keys under which its tools name the file that they write.
	fileKeys []string
	// objection and context are the members of an answer that carry those texts.
	objection, context string
	// objectsToEdits says that it takes an objection after an edit. The others are told in the context.
	objectsToEdits bool
}

// Trigger is one of a client's events. Tools, if any, are those after which it is wanted.
type Trigger struct {
	Event, Tools string
	moment       moment
}

// moment is what an event means, whatever a client calls it. The zero value is an event that gets no answer.
type moment int

const (
	sessionStart moment = iota + 1
	subagentStart
	edit
	sessionStop
	subagentStop
)

const (
	groupEntry    = `"hooks": [{"type": "command", "command": %s, "timeout": 30}]`
	blockDecision = `"decision": "block", "reason": $TEXT`
	nestedContext = `"hookSpecificOutput": {"hookEventName": $EVENT, "additionalContext": $TEXT}`
)

// Clients is all that differs between the agents, for the hook and for init.
var Clients = []Client{{
	Name: "claude", Settings: ".claude/settings.json", Blank: "{}\n", Entry: groupEntry,
	Triggers: []Trigger{
		{"SessionStart", "", sessionStart},
		{"SubagentStart", "", subagentStart},
		{"PostToolUse", "Write|Edit|MultiEdit", edit},
		{"Stop", "", sessionStop},
		{"SubagentStop", "", subagentStop},
	},
	folderVariable: "CLAUDE_PROJECT_DIR", fileKeys: []string{"file_path"},
	objection: blockDecision, context: nestedContext, objectsToEdits: true,
}, {
	Name: "codex", Settings: ".codex/hooks.json", Blank: "{}\n", Entry: groupEntry,
	Advice: "Codex runs these hooks once you have trusted them; open /hooks there.",
	Triggers: []Trigger{
		{"SessionStart", "", sessionStart},
		{"SubagentStart", "", subagentStart},
		{"PostToolUse", "apply_patch|Edit|Write", edit},
		{"Stop", "", sessionStop},
		{"SubagentStop", "", subagentStop},
	},
	fileKeys:  []string{"file_path"},
	objection: blockDecision, context: nestedContext, objectsToEdits: true,
}, {
	Name: "gemini", Settings: ".gemini/settings.json", Blank: "{}\n",
	Entry:  `"hooks": [{"type": "command", "command": %s, "timeout": 30000}]`, // in milliseconds
	Advice: "Gemini CLI runs these hooks once you have trusted this folder.",
	Triggers: []Trigger{
		{"SessionStart", "", sessionStart},
		{"AfterTool", "write_file|replace", edit},
		{"AfterAgent", "", sessionStop},
	},
	folderVariable: "GEMINI_PROJECT_DIR", fileKeys: []string{"file_path"},
	objection: `"decision": "deny", "reason": $TEXT`, context: nestedContext,
}, {
	Name: "copilot", Settings: ".github/hooks/handofflint.json", Blank: "{\n  \"version\": 1\n}\n",
	Entry:  `"type": "command", "command": %s, "timeoutSec": 30`,
	Advice: "Copilot CLI runs these hooks once you have trusted this folder.",
	// Under its other names, such as sessionStart, an event does not say which it is.
	Triggers: []Trigger{
		{"SessionStart", "", sessionStart},
		{"PostToolUse", "Write|Edit", edit},
		{"Stop", "", sessionStop},
	},
	folderVariable: "COPILOT_PROJECT_DIR", fileKeys: []string{"path", "file_path"},
	objection: blockDecision, context: `"additionalContext": $TEXT`,
}, {
	Name: "cursor", Settings: ".cursor/hooks.json", Blank: "{\n  \"version\": 1\n}\n",
	Entry: `"command": %s, "timeout": 30`,
	Triggers: []Trigger{
		{"sessionStart", "", sessionStart},
		{"postToolUse", "Write", edit},
		{"stop", "", sessionStop},
	},
	folderVariable: "CURSOR_PROJECT_DIR", fileKeys: []string{"file_path", "path"},
	objection: `"followup_message": $TEXT`, context: `"additional_context": $TEXT`,
}}

// ClientNames lists the words that "hook" takes.
func ClientNames() (names []string) {
	for _, client := range Clients {
		names = append(names, client.Name)
	}
	return names
}

func clientNamed(name string) *Client { return &Clients[slices.Index(ClientNames(), name)] }

func (c *Client) momentOf(event string) moment {
	for _, trigger := range c.Triggers {
		if trigger.Event == event {
			return trigger.moment
		}
	}
	return 0
}

// Command returns the command by which the client's settings run a program's hook at an event, or nil.
func (c *Client) Command(settings *tree.File, event, program string) *tree.Node {
	for node := range settings.Root.Get("hooks").Get(event).All() {
		// A team may have given the command a path or flags.
		before, after, _ := strings.Cut(node.Text, " hook ")
		if node.Kind == tree.String && strings.Contains(before, program) && strings.Contains(after, c.Name) {
			return node
		}
	}
	return nil
}
