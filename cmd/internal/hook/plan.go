package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/tree"
)

// plans tells the files of Claude Code's plan mode from handoffs. The client names a plan
// after the prompt, so "Read HANDOFF.md and continue" gives it the name of a handoff.
type plans struct {
	// settingsFolder holds the user's settings, and by default the plans.
	settingsFolder string
	// configured returns the folders that the setting plansDirectory names.
	configured func() []string
}

// plansOf takes the folder that the session started in, where the client looks for a project's settings.
func plansOf(sessionFolder string) plans {
	home, _ := os.UserHomeDir() // without one, there are no settings to find
	own := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	return plans{own, sync.OnceValue(func() (folders []string) {
		for _, file := range []string{
			filepath.Join(own, "settings.json"),
			filepath.Join(sessionFolder, ".claude", "settings.json"),
			filepath.Join(sessionFolder, ".claude", "settings.local.json"),
		} {
			switch folder := settingsIn(file).Root.Slot("plansDirectory").Text; {
			case filepath.IsAbs(folder):
				folders = append(folders, folder)
			case folder != "":
				folders = append(folders, filepath.Join(sessionFolder, folder))
			}
		}
		return folders
	})}
}

// settingsIn reads a client's settings. Missing or faulty ones count as empty, and are the client's to report.
func settingsIn(file string) *tree.File {
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		data, _ := os.ReadFile(file)
		if settings := tree.Parse(file, data); settings.Fault == nil && settings.Root != nil {
			return settings
		}
	}
	return tree.Parse(file, []byte("{}"))
}

// include reports whether the file at an absolute path is a plan.
func (p plans) include(path string) bool {
	folder, name := filepath.Dir(path), filepath.Base(path)
	holdsIt := func(candidate string) bool { return realPath(filepath.Join(candidate, name)) == realPath(path) }
	if filepath.Base(folder) == "plans" {
		if filepath.Base(filepath.Dir(folder)) == ".claude" || holdsIt(filepath.Join(p.settingsFolder, "plans")) {
			return true
		}
	}
	// A folder that the user chose may hold handoffs too.
	return isSlug(name) && (slices.ContainsFunc(p.configured(), holdsIt) || planEntry(path).load(new(bool)))
}

// rememberPlan is for a write in plan mode, which shows a plan whose folder was set where a hook cannot look.
func rememberPlan(path string) {
	if isSlug(filepath.Base(path)) {
		_ = planEntry(path).save(true) // without it, the plan is checked as a handoff
	}
}

// planEntry is for one write, so that a handoff is checked again as soon as it changes outside plan mode.
func planEntry(path string) entry { return entryFor("plan", realPath(path), writtenAt(path)) }

// isSlug reports a name as the client makes them, such as fix-the-till-quiet-owl.md.
func isSlug(name string) bool {
	const leastWords = 3
	return strings.HasSuffix(name, ".md") && name == strings.ToLower(name) && len(strings.Split(name, "-")) >= leastWords
}
