// Package completion writes shell completions for a command line.
package completion

import "strings"

// Command is a command, and what may follow it. In a list of commands, the first is the default one.
type Command struct {
	Name, Help string
	Flags      []Flag
	Arguments  Values
}

// Flag is a flag, named without its dashes.
type Flag struct {
	Name, Short, Help string
	// Value is nil for a switch.
	Value *Values
}

// Values is what can be offered in one place. Its words need no quoting.
type Values struct {
	Words []string
	Files bool
}

func (f Flag) spellings() []string {
	if f.Short == "" {
		return []string{"--" + f.Name}
	}
	return []string{"--" + f.Name, "-" + f.Short}
}

func (v Values) words() string { return strings.Join(v.Words, " ") }

func names(commands []Command) []string {
	names := make([]string, len(commands))
	for i, command := range commands {
		names[i] = command.Name
	}
	return names
}

// Renamed returns a script for a program of another name. The name of the configuration file stays.
func Renamed(script, name string) string {
	return strings.NewReplacer(".handofflint", ".handofflint", "handofflint", name).Replace(script)
}
