package manifest

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var maker = Runner{Noun: "make target", files: "Makefile makefile GNUmakefile", parse: parseMakefile}

var everyday = prose.Named("command.everyday")

// readsAsProse reports the words after "make" or "just" in a sentence, such as "make sure that it runs".
func readsAsProse(arguments []string) bool {
	return slices.ContainsFunc(arguments, everyday.In)
}

func makeCalls(arguments []string, folder string) []Call {
	var targets []string
	for i := 0; i < len(arguments) && !strings.ContainsAny(arguments[i], `<>("'`); i++ {
		argument := arguments[i]
		switch {
		case argument == "-C" && i+1 < len(arguments):
			i++
			folder = moveTo(folder, arguments[i])
		case strings.HasPrefix(argument, "-j"), slices.Contains([]string{"-s", "-k", "-B", "-n"}, argument), isAssignment(argument):
			continue
		case strings.HasPrefix(argument, "-"):
			return nil // such as -f, which names another file
		default:
			targets = append(targets, argument)
		}
	}
	const mostTargets = 3 // more words are a sentence
	if len(targets) > mostTargets || readsAsProse(targets) {
		return nil
	}
	var calls []Call
	for _, target := range targets {
		// A file such as main.o can be made by a built-in rule.
		if !strings.Contains(target, ".") {
			calls = append(calls, Call{Runner: &maker, Name: target, Folder: folder})
		}
	}
	return calls
}

// hasBuiltInRule reports whether make needs no rule for a target: it is there, or so is the source of a program of that name.
func (p *Project) hasBuiltInRule(target string) bool {
	return slices.ContainsFunc([]string{"", ".c", ".cc", ".cpp", ".sh"},
		func(ending string) bool { return p.repository.Exists(target + ending) })
}

func parseMakefile(text string) contents {
	var found contents
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 || line[0] == '\t' {
			continue
		}
		switch {
		case slices.Contains([]string{"include", "-include", "sinclude"}, words[0]):
			// Settings and lists of dependencies hold no target that a person would ask for.
			found.includes = append(found.includes, slices.DeleteFunc(words[1:], func(file string) bool {
				return strings.HasSuffix(file, ".env") || strings.HasSuffix(file, ".d")
			})...)
		case strings.Contains(line, "$(eval"), strings.HasPrefix(line, ".DEFAULT:"):
			found.patterns = append(found.patterns, anything)
		default:
			found.patterns = append(found.patterns, targetsOf(line)...)
		}
	}
	return found
}

// targetsOf returns the targets of a rule's first line. A variable or a "%" in one may stand for any text.
func targetsOf(line string) []string {
	targets, rest, isRule := strings.Cut(withoutVariables(line), ":")
	assigns := strings.Contains(targets, "=") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=")
	if !isRule || assigns {
		return nil
	}
	if strings.TrimSpace(targets) == ".PHONY" {
		return slices.DeleteFunc(strings.Fields(rest), func(name string) bool { return name == anything })
	}
	return strings.Fields(strings.ReplaceAll(targets, "%", anything))
}

// withoutVariables puts "*" for each $(...) and ${...}.
func withoutVariables(line string) string {
	var out strings.Builder
	depth := 0
	for i := range len(line) {
		opens := line[i] == '(' || line[i] == '{'
		switch {
		case opens && (depth > 0 || i > 0 && line[i-1] == '$'):
			depth++
		case depth > 0 && (line[i] == ')' || line[i] == '}'):
			depth--
		case depth == 0:
			out.WriteByte(line[i])
		}
	}
	return strings.ReplaceAll(out.String(), "$", anything)
}
