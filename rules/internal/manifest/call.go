package manifest

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Call is a script, target or recipe that a command asks for.
type Call struct {
	Runner *Runner
	Name   string
	// Folder is where the command says that it runs. If it is empty, any manifest of the project will do.
	Folder string
	// Inherited says that an earlier line went to the folder, and the writer may not have meant to stay there.
	Inherited bool
}

// Calls returns what the last line of a shell text asks for. The lines before it only change the folder.
// A command that is not understood in full asks for nothing.
func Calls(text string) []Call {
	var calls []Call
	folder := ""
	for line := range strings.Lines(text) {
		before := folder
		calls, folder = callsIn(line, folder)
		for i := range calls {
			calls[i].Inherited = before != ""
		}
	}
	return slices.DeleteFunc(calls, func(call Call) bool { return !isName(call.Name) })
}

// callsIn reads a line that starts in a folder, and also returns the folder that it ends in.
func callsIn(line, folder string) ([]Call, string) {
	var calls []Call
	line, _, _ = strings.Cut(line, " #")
	for command := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune("&;|", r) }) {
		words := strings.Fields(command)
		for len(words) > 0 && isAssignment(words[0]) {
			words = words[1:]
		}
		if len(words) < 2 {
			continue
		}
		switch words[0] {
		case "cd":
			folder = moveTo(folder, words[1])
		case "ssh", "docker":
			return nil, folder // what follows may run on another machine
		default:
			calls = append(calls, callsOf(words[0], words[1:], folder)...)
		}
	}
	return calls, folder
}

func moveTo(folder, next string) string {
	const longestPath = 4096 // no system opens a longer one
	if path.IsAbs(next) {
		return next
	}
	if len(folder) > longestPath {
		return "/"
	}
	return path.Join(folder, next)
}

func isAssignment(word string) bool { return strings.Index(word, "=") > 0 && word[0] != '-' }

// isName rules out slots, patterns and variables.
func isName(word string) bool {
	odd := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(":_-.", r)
	}
	return len(word) > 1 && unicode.IsLower(rune(word[0])) && !strings.ContainsFunc(word, odd) &&
		!strings.ContainsAny(word[len(word)-1:], ":.-")
}

func callsOf(program string, arguments []string, folder string) []Call {
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return scriptCalls(program, arguments, folder)
	case "make":
		return makeCalls(arguments, folder)
	case "just":
		if len(arguments) <= 2 && !readsAsProse(arguments) {
			return []Call{{Runner: &just, Name: arguments[0], Folder: folder}}
		}
	}
	return nil
}
