package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

const pluginAdvice = "Claude Code runs these hooks only when it starts in this folder.\n" +
	"The handofflint plugin also works when it starts in a subfolder. To use that in their place, run:\n" +
	"  claude plugin marketplace add PATH_OR_URL_OF_YOUR_HANDOFFLINT_CLONE\n" +
	"  claude plugin install handofflint@handofflint"

// addHooks registers the hook for each event that lacks it. Both agents keep their hooks in the same shape.
func (p *planner) addHooks(file, agent, editTools, advice string) {
	step := p.look(file)
	data := step.old
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}\n")
	}
	for _, event := range [...]string{"SessionStart", "SubagentStart", "PostToolUse", "Stop", "SubagentStop"} {
		settings := tree.Parse(file, data)
		command := fmt.Sprintf(`"%s hook %s"`, p.name, agent)
		// A subagent's start must note the files that its stop checks, so it needs the same program and flags.
		atStop := p.ownCommand(settings.Root.Get("hooks").Get("SubagentStop"))
		if atStop != nil && event == "SubagentStart" {
			command = settings.Text[atStop.Range.Start:atStop.Range.End]
		}
		group := fmt.Sprintf(`"hooks": [{"type": "command", "command": %s, "timeout": 30}]`, command)
		if event == "PostToolUse" {
			group = fmt.Sprintf(`"matcher": %q, %s`, editTools, group)
		}
		edits, err := p.register(settings, event, "{"+group+"}")
		if err != nil {
			p.err = errors.Join(p.err, fmt.Errorf("%s:%w; nothing was written", file, err))
			return
		}
		data = settings.Apply(edits...)
	}
	if !bytes.Equal(data, step.old) {
		step.new, step.Advice = data, advice
	}
}

// register returns the edits that add a group of hooks under an event, and leave all other bytes alone.
func (p *planner) register(settings *tree.File, event, group string) ([]tree.Edit, error) {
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
	if p.ownCommand(groups) != nil {
		return nil, nil
	}
	return appendTo(settings, groups, "", group)
}

// ownCommand returns the command that runs this tool among an event's hooks, or nil.
func (p *planner) ownCommand(groups *tree.Node) *tree.Node {
	if groups == nil {
		return nil
	}
	for node := range groups.All() {
		// A team may have given the command a path or flags.
		if node.Key == "command" && strings.Contains(node.Text, p.name) && strings.Contains(node.Text, " hook ") {
			return node
		}
	}
	return nil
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
