package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/hook"
	"github.com/handofflint/handofflint/engine/tree"
)

const pluginAdvice = "Claude Code runs these hooks only when it starts in this folder.\n" +
	"The handofflint plugin also works when it starts in a subfolder. To use that in their place, run:\n" +
	"  claude plugin marketplace add PATH_OR_URL_OF_YOUR_HANDOFFLINT_CLONE\n" +
	"  claude plugin install handofflint@handofflint"

// addHooks registers the hook for each of a client's events that lacks it.
func (p *planner) addHooks(client *hook.Client) *Step {
	step := p.look(client.Settings)
	data := step.old
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte(client.Blank)
	}
	for _, trigger := range client.Triggers {
		settings := tree.Parse(step.File, data)
		if client.Command(settings, trigger.Event, p.name) != nil {
			continue
		}
		command := fmt.Sprintf(`"%s hook %s"`, p.name, client.Name)
		// A subagent's start must note the files that its stop checks, so it needs the same program and flags.
		if atStop := client.Command(settings, "SubagentStop", p.name); atStop != nil && trigger.Event == "SubagentStart" {
			command = atStop.Raw()
		}
		entry := fmt.Sprintf(client.Entry, command)
		if trigger.Tools != "" {
			entry = fmt.Sprintf(`"matcher": %q, %s`, trigger.Tools, entry)
		}
		edits, err := register(settings, trigger.Event, "{"+entry+"}")
		if err != nil {
			p.refuse(fmt.Errorf("%s:%w", step.File, err))
			break
		}
		data = settings.Apply(edits...)
		step.new, step.Advice = data, client.Advice
		if client.Name == "claude" && p.name == standardProgram { // the plugin runs no other
			step.Advice = pluginAdvice
		}
	}
	return step
}

// register returns the edits that add a group of hooks under an event, and leave all other bytes alone.
func register(settings *tree.File, event, group string) ([]tree.Edit, error) {
	refuse := func(at tree.Range, message string) error {
		position := settings.Position(at.Start)
		return fmt.Errorf("%d:%d: %s", position.Line, position.Column, message)
	}
	if fault := settings.Fault; fault != nil {
		return nil, refuse(fault.Range, fault.Message)
	}
	root := settings.Root
	hooks := root.Get("hooks")
	groups := hooks.Get(event)
	switch {
	case root.Kind != tree.Object:
		return nil, refuse(root.Range, "the settings must be a JSON object")
	case hooks == nil:
		return appendTo(settings, root, `"hooks": `, fmt.Sprintf("{%q: [%s]}", event, group))
	case hooks.Kind != tree.Object:
		return nil, refuse(hooks.Range, "hooks must be an object")
	case groups == nil:
		return appendTo(settings, hooks, fmt.Sprintf("%q: ", event), "["+group+"]")
	case groups.Kind != tree.Array:
		return nil, refuse(groups.Range, event+" must be an array")
	}
	return appendTo(settings, groups, "", group)
}

// appendTo adds a last member to an object or array, indented as the file is.
func appendTo(file *tree.File, parent *tree.Node, key, value string) ([]tree.Edit, error) {
	indentAt := func(offset int) string {
		line := file.Text[file.Line(offset).Start:offset]
		return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	}
	unit := "  "
	if members := file.Root.Children; len(members) > 0 {
		unit = cmp.Or(indentAt(members[0].KeyRange.Start), unit)
	}
	outer := indentAt(parent.Range.Start)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(value), outer+unit, unit); err != nil {
		return nil, err
	}
	member := "\n" + outer + unit + key + indented.String()
	if len(parent.Children) == 0 {
		return []tree.Edit{{Range: tree.Range{Start: parent.Range.Start + 1, End: parent.Range.End - 1}, Text: member + "\n" + outer}}, nil
	}
	end := parent.Children[len(parent.Children)-1].Range.End
	return []tree.Edit{{Range: tree.Range{Start: end, End: end}, Text: "," + member}}, nil
}
