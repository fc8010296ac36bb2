package github

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
)

// Home returns the address of the repository whose numbers gh uses in a folder, or nothing.
// It chooses as gh does, but asks only git, since the states may come from a file.
func Home(ctx context.Context, dir string) string {
	if chosen := os.Getenv("GH_REPO"); chosen != "" {
		return chosen
	}
	// A failure means that there is no repository, or no remote.
	out, _ := exec.CommandContext(ctx, "git", "-C", dir, "config", "--get-regexp", `^remote\..*\.(url|gh-resolved)$`).Output()
	addresses := map[string]string{}
	var first, resolved string
	for line := range strings.Lines(string(out)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		remote, isDefault := strings.CutSuffix(key, ".gh-resolved")
		switch {
		case !isDefault:
			addresses[key] = value
			first = cmp.Or(first, value)
		case value == "base":
			resolved = addresses[remote+".url"]
		default:
			resolved = value
		}
	}
	return cmp.Or(resolved, addresses["remote.upstream.url"], addresses["remote.github.url"], addresses["remote.origin.url"], first)
}

// SameRepository reports whether two addresses, or names such as "owner/name", mean one repository.
// They are compared from the end, as far as both go, up to the host.
func SameRepository(a, b string) bool {
	x, y := segments(a), segments(b)
	shared := min(len(x), len(y), 3)
	return shared >= 2 && strings.Join(x[len(x)-shared:], "/") == strings.Join(y[len(y)-shared:], "/")
}

func segments(address string) []string {
	address = strings.TrimSuffix(strings.Trim(strings.ToLower(address), "/`"), ".git")
	return strings.FieldsFunc(address, func(r rune) bool { return strings.ContainsRune("/:@", r) })
}
