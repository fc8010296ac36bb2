package find

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

const byFlag = "--exclude leaves it out"

// Consider judges one file as a search of its project would, by its path alone.
func (s *Search) Consider(name string) (file File, taken bool, err error) {
	file, err = s.Named(name)
	parent, base := filepath.Split(file.Absolute)
	if !s.mayTake(base) && len(askingGlobs(file.Project)) == 0 {
		return file, false, nil
	}
	if err != nil {
		return file, false, err
	}
	way, inside := workspace.Relative(s.View.ProjectOf(file.Absolute), parent)
	if !inside {
		way = filepath.Base(parent)
	}
	var here folder
	for part := range strings.SplitSeq(way, "/") {
		if !here.admits(part, file.Project) {
			return file, false, nil
		}
		if part != "." {
			here = here.enter(part)
		}
	}
	taken = s.judge(&file, here, base)
	return file, taken, nil
}

// mayTake reports whether a file of that name could be a handoff in some folder.
func (s *Search) mayTake(name string) bool {
	return Readable(name) || s.claimant(name) != nil
}

// NamedLikeHandoff reports whether a path's name and folders alone mark it as a handoff.
func NamedLikeHandoff(file string) bool {
	var signs folderSigns
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		signs = signs.enter(name)
	}
	return signs.judge(path.Base(file)).grade > doubtful
}

// claimant returns the dialect whose files have such a name, or nil.
func (s *Search) claimant(name string) *dialect.Dialect {
	for _, candidate := range slices.Backward(s.Dialects) {
		if candidate.Named != nil && candidate.Named(name) {
			return candidate
		}
	}
	return nil
}

// judge decides by a file's name, the configuration and the flags, and notes its reason in the file.
func (s *Search) judge(file *File, here folder, name string) bool {
	unjudged := *file
	taken := s.judgeInProject(file, here, name)
	for _, policy := range file.Project.AsPolicies {
		bound := unjudged
		bound.Project = policy
		if !s.judgeInProject(&bound, here, name) {
			continue
		}
		if !taken {
			file.LockedOnly, file.Reason = true, cmp.Or(file.Reason, bound.Reason)
		}
		if !taken || bound.Doubt == (Doubt{}) {
			file.Doubt = bound.Doubt
		}
		taken = true
	}
	return taken
}

func (s *Search) judgeInProject(file *File, here folder, name string) bool {
	taken := !here.pruned && s.judgeName(file, here.signs, name)
	if reason := s.askedFor(file, name); reason != "" {
		taken, file.Doubt, file.Reason = true, Doubt{}, reason
	}
	if !taken {
		return false
	}
	if len(s.Exclude) > 0 && s.excludedByFlag(file.Path, here.below+name) {
		file.Reason = byFlag
		return false
	}
	if glob, source := file.Project.Excluding(file.Absolute); glob != "" {
		file.Reason = source + " excludes it"
		return false
	}
	return true
}

func (s *Search) judgeName(file *File, signs folderSigns, name string) bool {
	verdict := signs.judge(name)
	file.Reason, file.Doubt = verdict.Reason, Doubt{grade: verdict.grade}
	if verdict.grade > doubtful {
		return true
	}
	claimant := s.claimant(name)
	if claimant == nil {
		return verdict.grade == doubtful
	}
	file.Reason = signs.objection()
	if file.Reason != "" {
		return false
	}
	file.Reason, file.Doubt = "it is named like a "+string(claimant.Name), Doubt{claimant: claimant}
	return true
}

// excludedByFlag takes the names that one path goes by. The last glob that fits one decides.
func (s *Search) excludedByFlag(names ...string) bool {
	for _, glob := range slices.Backward(s.Exclude) {
		for _, name := range names {
			if takes, fits := config.GlobDecides(filepath.ToSlash(glob), strings.TrimPrefix(name, "/")); fits {
				return takes
			}
		}
	}
	return false
}

// TakenBy reports whether a search under other settings, such as those of a policy, would take a file.
func TakenBy(p *project.Project, view *workspace.View, dialects project.Dialects, path string) bool {
	search := Search{View: view, Dialects: dialects, ProjectOf: func(string) (*project.Project, error) { return p, nil }}
	_, taken, _ := search.Consider(path) // only finding the project can fail
	return taken
}
