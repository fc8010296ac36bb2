package repo

import (
	"errors"
	"slices"
	"strings"
)

type setting struct{ key, value string }

// wantedSettings matches the keys of all settings that matter here.
const wantedSettings = `^(filter|submodule)\.|^extensions\.partialclone$|^remote\..*\.(promisor|url|fetch)$|^branch\..*\.merge$|^` + probeKey + `$`

// readSettings returns the settings whose keys match a pattern, in the order in which git reads them.
func (g *git) readSettings(pattern string, source ...string) ([]setting, error) {
	out, err := g.run(shortAnswer, slices.Concat([]string{"config", "-z"}, source, []string{"--get-regexp", pattern})...)
	if err != nil && !errors.Is(err, errNo) {
		return nil, err
	}
	entries, err := fields(out)
	settings := make([]setting, len(entries))
	for i, entry := range entries {
		settings[i].key, settings[i].value, _ = strings.Cut(entry, "\n")
	}
	return settings, err
}

// configure notes the remotes, and switches off each configured filter, as git has no one switch for all.
// It refuses a git that ignores our settings.
func (r *Repository) configure(settings []setting) error {
	if !slices.ContainsFunc(settings, func(s setting) bool { return s.key == probeKey }) {
		return errTooOld
	}
	r.settings = settings
	for _, s := range settings {
		switch {
		case strings.HasPrefix(s.key, "filter."):
			r.git.overrides = append(r.git.overrides, setting{s.key, ""})
		case strings.HasPrefix(s.key, "remote.") && strings.HasSuffix(s.key, ".url"):
			r.remote = true
		case strings.HasSuffix(s.key, ".promisor"), s.key == "extensions.partialclone":
			r.git.partial = true
		}
	}
	return nil
}
