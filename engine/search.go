package engine

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/discover"
	"github.com/handofflint/handofflint/engine/internal/input"
)

// Candidate is a file that a search looked at and left out.
type Candidate struct{ File, Reason string }

// Finds reports whether a search of the project would take a file, judging by
// its path alone. The project is the file's repository, or else the working folder.
func (l *Linter) Finds(file string) (bool, error) {
	absolute := l.absolute(file)
	if !discover.Readable(filepath.Base(absolute)) {
		return false, nil
	}
	p, err := l.profileFor(filepath.Dir(absolute))
	if err != nil {
		return false, err
	}
	below, inside := relative(l.projectOf(absolute), absolute)
	if !inside {
		below = path.Join(filepath.Base(filepath.Dir(absolute)), filepath.Base(absolute))
	}
	var folder discover.Folder
	names := strings.Split(below, "/")
	for _, name := range names[:len(names)-1] {
		if folder = folder.Enter(name); discover.Pruned(name) {
			return false, nil
		}
	}
	t := target{path: asGiven(file), absolute: absolute, profile: p, onDisk: true, below: below}
	if !l.judge(&t, folder.Judge(names[len(names)-1])) {
		return false, nil
	}
	return ruledOut(&t, l.load(&t)) == "", nil
}

func (r *run) search(folder string) error {
	absolute := r.linter.absolute(folder)
	var state discover.Folder
	// The folder named is searched whatever it is called; only "handoffs" on the way to it counts.
	below, _ := relative(r.linter.projectOf(absolute), absolute)
	state.Store = discover.IsStore(filepath.Base(absolute)) || slices.ContainsFunc(strings.Split(below, "/"), discover.IsStore)
	prefix := strings.TrimSuffix(asGiven(folder), "/") + "/"
	if prefix == "./" {
		prefix = ""
	}
	if _, err := r.profileFor(absolute); err != nil {
		return err
	}
	return r.walk(absolute, prefix, len(prefix), state)
}

func (r *run) walk(folder, prefix string, given int, state discover.Folder) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fault := errors.New("this folder could not be searched: " + input.Explain(err).Error())
		r.targets = append(r.targets, target{path: path.Clean(prefix), absolute: folder, profile: r.linter.base, fault: fault})
	}
	var files []fs.DirEntry
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir():
			if discover.Readable(name) {
				files = append(files, entry)
			}
		case discover.Pruned(name):
		case r.linter.excludedByFlag(prefix+name, prefix[given:]+name):
			r.skipped = append(r.skipped, Candidate{prefix + name, "--exclude leaves it out"})
		default:
			if err := r.walk(filepath.Join(folder, name), prefix+name+"/", given, state.Enter(name)); err != nil {
				return err
			}
		}
	}
	if len(files) == 0 {
		return nil
	}
	p, err := r.profileFor(folder)
	if err != nil {
		return err
	}
	folder = strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator)
	r.addCandidates(files, func(t *target, entry fs.DirEntry) bool {
		name := entry.Name()
		*t = target{path: prefix + name, absolute: folder + name, profile: p, onDisk: true}
		t.below = t.path[given:]
		taken := r.linter.judge(t, state.Judge(name))
		if taken && !entry.Type().IsRegular() {
			taken, t.reason = false, "it is a symlink or another special file"
		}
		return taken
	})
	return nil
}

// addCandidates keeps the files that judge takes. A large folder is judged on all cores.
func (r *run) addCandidates(files []fs.DirEntry, judge func(*target, fs.DirEntry) bool) {
	const batch = 256
	first, taken := len(r.targets), make([]bool, len(files))
	r.targets = slices.Grow(r.targets, len(files))
	candidates := r.targets[first : first+len(files)]
	inParallel((len(files)+batch-1)/batch, func(n int) {
		for i := n * batch; i < min(len(files), (n+1)*batch); i++ {
			taken[i] = judge(&candidates[i], files[i])
		}
	})
	for i := range candidates {
		if t := &candidates[i]; taken[i] {
			r.targets = append(r.targets, *t)
		} else if t.reason != "" {
			r.skipped = append(r.skipped, Candidate{t.path, t.reason})
		}
	}
}

func (l *Linter) excludedByFlag(names ...string) bool {
	for _, glob := range l.options.Exclude {
		if slices.ContainsFunc(names, func(name string) bool { return globTakes(filepath.ToSlash(glob), strings.TrimPrefix(name, "/")) }) {
			return true
		}
	}
	return false
}

// judge lets the configuration and the options have their say on a verdict by name, and notes the reason in the target.
func (l *Linter) judge(t *target, verdict discover.Verdict) bool {
	p := t.profile
	t.searched, t.ifTask, t.reason = true, verdict.IfTask, verdict.Reason
	for _, layer := range p.layers {
		if p.matches(layer.Include, t.absolute, l.workdir) {
			verdict.Take, t.searched, t.ifTask, t.reason = true, false, false, layer.Name+" includes it"
		}
	}
	if !verdict.Take {
		return false
	}
	if l.excludedByFlag(t.path, t.below) {
		t.reason = "--exclude leaves it out"
		return false
	}
	for i, layer := range p.layers {
		if p.matches(layer.Exclude, t.absolute, l.workdir) {
			t.reason = layer.Name + " excludes it"
			for _, lock := range p.locks {
				t.lockedOnly = t.lockedOnly || lock < i
			}
			return t.lockedOnly
		}
	}
	return true
}

// ruledOut returns why the content of a file that a search took shows it to be no handoff.
func ruledOut(t *target, document *Document) string {
	switch {
	case !t.searched:
		return ""
	case !t.ifTask:
		return discover.RuledOut(document.File)
	case document.Dialect == handoff.DialectTask, document.Handoff == nil && strings.Contains(document.File.Text, `"subject"`):
		return ""
	case document.Handoff == nil, len(document.File.Root.Children) == 0, document.File.Root.Get("id") != nil:
		return doubtfulTask
	}
	return "it has no sign of a task"
}

// doubtfulTask is taken back if the file turns out to lie among tasks, where it is a broken one.
const doubtfulTask = "it has no sign of a task, and no task lies beside it"

// IsHandoff reports whether a path's name and folders mark it as a handoff. Nothing is opened.
func (*Pass) IsHandoff(file string) bool {
	var folder discover.Folder
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		folder = folder.Enter(name)
	}
	verdict := folder.Judge(path.Base(file))
	return verdict.Take && !verdict.IfTask
}
