package search

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/discover"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

const byFlag = "--exclude leaves it out"

// Consider judges one file as a search of its project would, by its path alone.
func (s *Search) Consider(name string) (file File, taken bool, err error) {
	file = File{Path: name, Absolute: s.View.Abs(name)}
	parent, base := filepath.Split(file.Absolute)
	file.Project, err = s.ProjectOf(filepath.Clean(parent))
	if !s.MayTake(base) && !asksForFiles(file.Project) {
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

// MayTake reports whether a file of that name could be a handoff in some folder.
func (s *Search) MayTake(name string) bool {
	return discover.Readable(name) || s.claimant(name) != nil
}

// asksForFiles reports whether a project, which may be nil, can take a file whatever its extension.
func asksForFiles(p *project.Project) bool {
	asks := func(p *project.Project) bool { return len(p.Wanted()) > 0 }
	return p != nil && (asks(p) || slices.ContainsFunc(p.Policies, asks))
}

// NamedLikeHandoff reports whether a path's name and folders alone mark it as a handoff.
func NamedLikeHandoff(file string) bool {
	var signs discover.Folder
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		signs = signs.Enter(name)
	}
	return signs.Judge(path.Base(file)).Grade > discover.Doubtful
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
	for _, policy := range file.Project.Policies {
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
	excluding := file.Project.Deciding(file.Project.Excludes(), s.View, file.Absolute)
	if excluding == nil {
		return true
	}
	file.Reason = file.Project.SourceOf(excluding) + " excludes it"
	return false
}

// askedFor says which setting takes a file, or nothing.
func (s *Search) askedFor(file *File, name string) string {
	p := file.Project
	if discover.IsSidecar(name) {
		return ""
	}
	if declared := p.DialectOf(s.View, file.Absolute); declared != nil {
		return "it is one of the files of the dialect " + string(declared.Name)
	}
	including := p.Deciding(p.Includes(), s.View, file.Absolute)
	if including != nil && (s.MayTake(name) || project.NamesFile(including.Text, name)) {
		return p.SourceOf(including) + " includes it"
	}
	return ""
}

func (s *Search) judgeName(file *File, signs discover.Folder, name string) bool {
	verdict := signs.Judge(name)
	file.Reason, file.Doubt = verdict.Reason, Doubt{grade: verdict.Grade}
	if verdict.Grade > discover.Doubtful {
		return true
	}
	claimant := s.claimant(name)
	if claimant == nil {
		return verdict.Grade == discover.Doubtful
	}
	file.Reason = signs.Objection()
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
			if takes, fits := project.GlobDecides(filepath.ToSlash(glob), strings.TrimPrefix(name, "/")); fits {
				return takes
			}
		}
	}
	return false
}
