package config

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/version"
	"github.com/handofflint/handofflint/engine/tree"
)

// Lock is an entry under locked.
type Lock struct {
	Code *tree.Node
	// AllowsBaseline lets a baseline hide the rule's old findings.
	AllowsBaseline bool
}

func (r *Reader) locks(node *tree.Node) []Lock {
	var locks []Lock
	for _, entry := range r.List(node) {
		code := entry
		var baseline *tree.Node
		if entry.Kind == tree.Object {
			r.Members(entry, "code", "baseline")
			code, baseline = entry.Get("code"), r.Text(entry.Get("baseline"), "true", "false")
			if unset(code) {
				r.Fail(entry.Range, "name the rule to lock, as in {code: missing_owner, baseline: true}")
			}
		}
		if r.Text(code) != nil {
			locks = append(locks, Lock{Code: code, AllowsBaseline: baseline != nil && baseline.Text == "true"})
		}
	}
	return locks
}

// requires is read before any other key, which may be one that only a later version knows.
func (r *Reader) requires(node *tree.Node) {
	if r.Text(node) == nil {
		return
	}
	written := strings.TrimSpace(strings.TrimPrefix(node.Text, ">="))
	least, ok := version.Parse(written)
	switch {
	case !ok:
		r.Fail(node.Range, "requires takes the least version that can read this file, such as 0.1.0")
	case !version.AtLeast(least):
		r.Fail(node.Range, "this configuration requires handofflint %s or later, and this is %s; upgrade it", written, version.Current())
	}
}

// ShapesRules reports whether a key may change what a rule sees: how a document is read, or what it is compared with.
// It lists the keys that cannot, so that a new key is bound by locks from the start.
func ShapesRules(key string) bool {
	return !slices.Contains([]string{
		"version", "requires", "extends", "rules", "overrides", "locked", "scripts", "custom", "include", "records", "baseline", "fail_on",
	}, key)
}

// ShapesRules reports whether the layer has such a key, or names a file's dialect.
func (l *Layer) ShapesRules() bool {
	hasKey := slices.ContainsFunc(l.File.Root.Children, func(member *tree.Node) bool { return ShapesRules(member.Key) })
	return hasKey || slices.ContainsFunc(l.Overrides, func(override Override) bool { return override.Dialect != "" })
}
