package resume

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

// Key is a key that the dialect requires, and how it stands: ok, missing, empty or invalid.
type Key struct {
	Name  string `json:"name"`
	State string `json:"state"`
}

func requiredKeys(read reading) []Key {
	keys := []Key{}
	if read.Handoff == nil || len(read.Handoff.Fields) == 0 {
		return keys
	}
	faulty := map[string]bool{}
	for _, finding := range read.result.Findings {
		// A well-formed time or token may still be too old, or used.
		if finding.Severity == engine.Error && !finding.HasTag(tag.Expired) {
			faulty[topKey(finding.Location)] = true
		}
	}
	root := read.Handoff.Fields[0]
	for _, key := range root.Shape.Keys {
		state := "ok"
		node := root.Node.Get(key.Name)
		switch {
		case key.Optional:
			continue
		case node == nil:
			state = "missing"
		case faulty[key.Name] && node.IsBlank():
			state = "empty"
		case faulty[key.Name]:
			state = "invalid"
		}
		keys = append(keys, Key{key.Name, state})
	}
	return keys
}

// topKey returns "inputs" for the location inputs[0].path.
func topKey(location string) string {
	if end := strings.IndexAny(location, ".["); end >= 0 {
		return location[:end]
	}
	return location
}
