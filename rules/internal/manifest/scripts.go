package manifest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

var packages = Runner{Noun: "package script", files: "package.json", parse: parsePackage}

func parsePackage(text string) contents {
	var manifest struct {
		Scripts map[string]json.RawMessage `json:"scripts"`
	}
	if json.Unmarshal([]byte(text), &manifest) != nil {
		return contents{patterns: []string{anything}}
	}
	return contents{patterns: slices.Collect(maps.Keys(manifest.Scripts))}
}

// scriptCalls reads the arguments of npm, pnpm, yarn or bun.
func scriptCalls(program string, arguments []string, folder string) []Call {
	var words []string
	for i := 0; i < len(arguments) && arguments[i] != "--"; i++ {
		flag, value, joined := strings.Cut(arguments[i], "=")
		namesFolder := slices.Contains([]string{"--prefix", "-C", "--dir", "--cwd"}, flag)
		namesPackage := slices.Contains([]string{"--workspace", "--filter", "-F", "workspace"}, flag) || flag == "-w" && program == "npm"
		if (namesFolder || namesPackage) && !joined && i+1 < len(arguments) {
			i++
			value = arguments[i]
		}
		switch {
		case namesFolder:
			folder = moveTo(folder, value)
		case namesPackage:
			folder = ""
		case !strings.HasPrefix(flag, "-"):
			words = append(words, arguments[i])
		case flag == "--if-present", len(words) < 2 && !slices.Contains([]string{"-s", "--silent", "-r", "--workspaces"}, flag):
			return nil // an unknown flag may take the next word as its value
		}
	}
	if name := scriptName(program, words); name != "" {
		return []Call{{Runner: &packages, Name: name, Folder: folder}}
	}
	return nil
}

// scriptName returns the script that the words ask for, or nothing if they may mean something else.
func scriptName(program string, words []string) string {
	if len(words) == 0 {
		return ""
	}
	name := words[0]
	explicit := (name == "run" || name == "run-script") && len(words) > 1
	if explicit {
		name = words[1]
	}
	switch {
	case explicit && (program == "npm" || program == "pnpm"):
		return name
	case program == "npm" && name != "test", program == "bun" && !explicit:
		return "" // a command of the program's own
	case strings.Contains(name, ":"), slices.Contains([]string{"build", "dev", "lint", "test", "preview", "typecheck", "format"}, name):
		return name
	}
	return "" // it may be a dependency's program, as in "yarn tsc"
}
