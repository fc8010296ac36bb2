// Package program knows what the running program is called. A team's own build has rules that the
// standard one lacks, so whatever it tells people or tools to run must be itself.
package program

import (
	"path/filepath"
	"runtime/debug"
	"strings"
)

// Name is a program's name on the PATH.
type Name string

// Standard is the name of the program without additions.
const Standard Name = "handofflint"

// At returns the name of the program at a path, or [Standard] if it is not a valid one.
func At(path string) Name {
	name := Name(strings.TrimSuffix(filepath.Base(path), ".exe"))
	if !name.IsValid() {
		return Standard
	}
	return name
}

// IsValid reports whether the name can stand in a shell, YAML or JSON without quoting.
func (n Name) IsValid() bool {
	const characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	return n != "" && n[0] != '-' && strings.Trim(string(n), characters) == ""
}

// Spell puts the name into the commands that one of our own messages suggests.
func (n Name) Spell(message string) string {
	for _, lead := range [...]string{"`", "(see ", ": "} {
		message = strings.ReplaceAll(message, lead+string(Standard)+" ", lead+string(n)+" ")
	}
	return message
}

// Package returns the running program's main package, as a path from the root of its module.
func Package() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "."
	}
	below, inModule := strings.CutPrefix(info.Path, info.Main.Path+"/")
	if !inModule {
		return "."
	}
	return "./" + below
}
