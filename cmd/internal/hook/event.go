package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Event is what an agent tells its hook. Claude Code and Codex use the same keys.
type Event struct {
	Name    string `json:"hook_event_name"`
	Folder  string `json:"cwd"`
	Session string `json:"session_id"`
	// Agent is the id of a subagent, and empty for the session's own agent.
	Agent string `json:"agent_id"`
	// AgentType is nil where the event does not say.
	AgentType *string `json:"agent_type"`
	// Source says why a session starts, such as "resume" or "compact".
	Source string `json:"source"`
	// Mode is "plan" while the agent may write nothing but its plan.
	Mode string `json:"permission_mode"`
	Tool string `json:"tool_name"`
	// Input may be any JSON value, as each tool has its own.
	Input json.RawMessage `json:"tool_input"`
	// Continued says that a stop hook has already kept this turn going.
	Continued bool `json:"stop_hook_active"`
}

// ReadEvent reads one event, and does not wait for the input to end.
func ReadEvent(input io.Reader) (Event, error) {
	var event Event
	err := json.NewDecoder(input).Decode(&event)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return event, errors.New("standard input is empty; it must hold the agent's event as JSON")
	case mistyped != nil && mistyped.Field != "":
		return event, fmt.Errorf("the event's %s must be a %s", mistyped.Field, mistyped.Type)
	case mistyped != nil:
		return event, errors.New("the event must be a JSON object")
	case err != nil:
		return event, fmt.Errorf("the event is not JSON: %w", err)
	case event.Name == "":
		return event, errors.New("the event has no hook_event_name")
	}
	return event, nil
}

func (e Event) isOfSubagent() bool { return strings.HasPrefix(e.Name, "Subagent") }

// isOfInternalAgent is for an agent without a note. Claude Code runs some for itself, as to sum up a conversation
// or to suggest a prompt. They have no start, and stop under the type of the session's own agent, which may be empty.
func (e Event) isOfInternalAgent() bool {
	return e.isOfSubagent() && e.AgentType != nil && (*e.AgentType == "" || e.roleEntry().load(new(bool)))
}

// rememberRole keeps the type of a session that runs as a named agent, as under "claude --agent NAME".
func (e Event) rememberRole() {
	if !e.isOfSubagent() && e.AgentType != nil && *e.AgentType != "" {
		_ = e.roleEntry().save(true) // without it, an internal agent counts as a subagent
	}
}

func (e Event) roleEntry() entry { return entryFor("role", e.Session, *e.AgentType) }

func (e Event) author() author { return author{Session: e.Session, Agent: e.Agent} }

// written returns the files that a tool wrote. Claude Code names one; Codex gives the text of its patch.
func (e Event) written() []string {
	var input struct {
		File    string `json:"file_path"`
		Command string `json:"command"`
	}
	// Input of another shape is another tool's, and leaves these empty.
	_ = json.Unmarshal(e.Input, &input)
	switch {
	case e.Tool == "Read":
		return nil
	case input.File != "":
		return []string{input.File}
	}
	var files []string
	for line := range strings.Lines(input.Command) {
		for _, header := range [...]string{"*** Add File: ", "*** Update File: ", "*** Move to: "} {
			if file, ok := strings.CutPrefix(line, header); ok {
				files = append(files, strings.TrimSpace(file))
			}
		}
	}
	return files
}
