package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Event is what an agent tells its hook. The keys are Claude Code's, which the others have mostly taken over.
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

	client *Client
	moment moment
	// borrowed says that the client has run a hook that was set up for Claude Code.
	borrowed bool
}

// payload is an event as it arrives, with the keys that only some clients send.
type payload struct {
	Event
	// Cursor's.
	Conversation string   `json:"conversation_id"`
	Roots        []string `json:"workspace_roots"`
	FollowUps    int      `json:"loop_count"`
	Status       string   `json:"status"`
	// Copilot CLI's.
	Parent    string          `json:"parent_agent_id"`
	Timestamp json.RawMessage `json:"timestamp"`
}

// ReadEvent reads one event for the hook of a client in the table, and does not wait for the input to end.
func ReadEvent(input io.Reader, client string) (Event, error) {
	var sent payload
	err := json.NewDecoder(unicode.UTF8BOM.NewDecoder().Reader(input)).Decode(&sent)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return Event{}, errors.New("standard input is empty; it must hold the agent's event as JSON")
	case mistyped != nil && mistyped.Field != "":
		return Event{}, fmt.Errorf("the event's %s must be a %s", strings.TrimPrefix(mistyped.Field, "Event."), mistyped.Type)
	case mistyped != nil:
		return Event{}, errors.New("the event must be a JSON object")
	case err != nil:
		return Event{}, fmt.Errorf("the event is not JSON: %w", err)
	case sent.Name == "":
		return Event{}, errors.New("the event has no hook_event_name")
	}
	return sent.eventFor(client), nil
}

// sender tells Cursor and Copilot CLI from Claude Code, whose hooks they run too.
func (p payload) sender(addressed string) string {
	switch {
	case addressed == "claude" && p.Roots != nil:
		return "cursor"
	case addressed == "claude" && p.Timestamp != nil:
		return "copilot"
	}
	return addressed
}

func (p payload) eventFor(addressed string) Event {
	event := p.Event
	event.client = clientNamed(p.sender(addressed))
	event.moment, event.borrowed = event.client.momentOf(p.Name), event.client.Name != addressed
	event.Session = cmp.Or(p.Parent, p.Conversation, p.Session)
	// A turn that failed, or that the person ended, is not to be kept going either.
	event.Continued = p.Continued || p.FollowUps > 0 || p.Status == "aborted" || p.Status == "error"
	if p.Folder == "" && len(p.Roots) > 0 {
		event.Folder = p.Roots[0]
	}
	// On Windows, Cursor writes /c:/work.
	if drive := strings.TrimPrefix(event.Folder, "/"); filepath.VolumeName(drive) != "" {
		event.Folder = drive
	}
	// A subagent of Copilot CLI stops as a session does, but has no start. Its parent answers for it.
	if p.Parent != "" && event.moment == sessionStop {
		event.moment = 0
	}
	return event
}

// SessionFolder returns the folder that the session started in, if the client says.
func (e Event) SessionFolder() string { return os.Getenv(e.client.folderVariable) }

func (e Event) isOfSubagent() bool { return e.moment == subagentStart || e.moment == subagentStop }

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

// written returns the files that a tool wrote. Its input names one, or holds a patch, or is a patch.
func (e Event) written() []string {
	if slices.Contains([]string{"Read", "Grep", "Glob", "read_file"}, e.Tool) {
		return nil
	}
	// What has another shape leaves these empty.
	var input map[string]string
	var patch string
	_, _ = json.Unmarshal(e.Input, &input), json.Unmarshal(e.Input, &patch)
	for _, key := range e.client.fileKeys {
		if input[key] != "" {
			return []string{input[key]}
		}
	}
	var files []string
	for line := range strings.Lines(cmp.Or(patch, input["command"])) {
		for _, header := range [...]string{"*** Add File: ", "*** Update File: ", "*** Move to: "} {
			if file, ok := strings.CutPrefix(line, header); ok {
				files = append(files, strings.TrimSpace(file))
			}
		}
	}
	return files
}
