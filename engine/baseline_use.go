package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/input"
	"github.com/handofflint/handofflint/engine/tag"
)

// maxBaselineBytes bounds a baseline that a configuration names. It has room for half a million findings.
const maxBaselineBytes = 64 << 20

// ledger is a baseline, and what one run has learnt of its entries.
type ledger struct {
	*Baseline
	// absent marks a baseline that the project's own file names, but that is not there.
	absent bool

	mutex   sync.Mutex
	matched map[baselineEntry]bool
	judged  judgedFiles
}

// openBaseline gives a profile the baseline of the options, or else that of its configuration.
func (r *run) openBaseline(p *profile) error {
	path := p.Baseline
	if r.options.Baseline != nil {
		path = r.options.Baseline.path
	}
	if path == "" {
		return nil
	}
	at := slices.IndexFunc(r.ledgers, func(known *ledger) bool { return known.path == path })
	if at < 0 {
		opened, err := r.newLedger(p)
		if err != nil {
			return err
		}
		at, r.ledgers = len(r.ledgers), append(r.ledgers, opened)
	}
	if r.ledgerOf == nil {
		r.ledgerOf = map[*profile]*ledger{}
	}
	r.ledgerOf[p] = r.ledgers[at]
	return nil
}

func (r *run) newLedger(p *profile) (*ledger, error) {
	l := &ledger{Baseline: r.options.Baseline, matched: map[baselineEntry]bool{}, judged: judgedFiles{}}
	if l.Baseline != nil {
		return l, nil
	}
	name := r.view.Short(p.Baseline)
	target, err := filepath.EvalSymlinks(p.Baseline)
	// A policy names one baseline for all its projects, and most have nothing to put there.
	if errors.Is(err, fs.ErrNotExist) {
		l.absent = p.Top().Baseline != nil
		l.Baseline, err = baselineAt(p.Baseline)
		return l, err
	}
	var data []byte
	if err == nil {
		err = input.Read(target, maxBaselineBytes, func(read []byte) { data = slices.Clone(read) })
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", name, input.Explain(err))
	}
	l.Baseline, err = decodeBaseline(data, p.Baseline, name)
	return l, err
}

// hides reports whether the baseline holds a finding, and may hide it.
func (c *check) hides(f *found, keys ...string) bool {
	if c.baseline == nil || !c.baseline.match(c.file.Absolute, f.code, keys) {
		return false
	}
	// That work was blocked, too old or unsafe to read when the baseline was written is no reason to pick it up.
	rule := c.profile.rules.find(f.code)
	holdsWork := c.run.options.Resuming && slices.ContainsFunc([]string{tag.Hold, tag.Expired, tag.Injection, tag.Hidden}, rule.HasTag)
	return !holdsWork && c.profile.allowsBaseline(f.code)
}

// match takes each key under which a finding may have been stored.
func (l *ledger) match(absolute, code string, keys []string) bool {
	for _, name := range l.namesOf(absolute) {
		for _, key := range keys {
			entry := l.entry(name, code, key)
			if !l.entries[entry] {
				continue
			}
			l.mutex.Lock()
			l.matched[entry] = true
			l.mutex.Unlock()
			return true
		}
	}
	return false
}

// noteJudged records which of a file's entries this check can speak for. A rule that did
// not run, as under --only or without --verify, says nothing of its entries.
func (c *check) noteJudged(result *FileResult) {
	if c.ran == nil {
		return
	}
	// Without the configuration, an unknown code may be one of its rules.
	ran, rules, knowsAll := c.ran, c.profile.rules, c.run.options.FindConfig || c.run.options.ConfigFile != ""
	result.judges = func(code string) bool { return ran[code] || knowsAll && rules.find(code) == nil }
	if l := c.baseline; l != nil {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.noteJudged(l.judged, c.file.Absolute, result)
	}
}

// unmatched counts the entries whose finding is mended, or whose file is gone.
func (l *ledger) unmatched() (count int) {
	for entry := range l.entries {
		if !l.matched[entry] && l.isSettled(entry, l.judged) {
			count++
		}
	}
	return count
}

func (r *run) baselineRemarks() (remarks []string) {
	for _, l := range r.ledgers {
		name := r.view.Short(r.view.Abs(l.path))
		if l.absent {
			remarks = append(remarks, fmt.Sprintf("the baseline %s does not exist, so nothing is hidden; write it with --write-baseline", name))
		}
		if count := l.unmatched(); count > 0 {
			const text = "%d of %d entries in the baseline %s match nothing now; write it again with --write-baseline to drop them"
			remarks = append(remarks, fmt.Sprintf(text, count, len(l.entries), name))
		}
	}
	return remarks
}
