package currency

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/prose"
)

var (
	archiveNames = prose.Named("history.archive")
	sampleNames  = prose.Named("history.sample")
	handoffNames = prose.Named("file.handoff")
)

// inFolder reports whether any folder on the way to a file has one of some names.
func inFolder(file string, names *prose.Phrases) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), names.In)
}

// peer is what is kept of another handoff.
type peer struct {
	title, goal terms
	// earliest and latest bound the time that it states. They are zero if it states none.
	earliest, latest time.Time
	// text is its start, where it would name the handoff that it follows.
	text string
}

func peerOf(document Document) *peer {
	const longestStart = 4000
	model := document.Model
	// A record's own status says what became of it, and neither a name nor a time may.
	if model == nil || model.Record != nil || model.Task != nil {
		return nil
	}
	kept := &peer{
		title: topicTerms(model.Title.Text),
		goal:  topicTerms(model.Objective.Text),
		text:  strings.Clone(document.Text[:min(len(document.Text), longestStart)]),
	}
	if model.Updated.Valid {
		kept.earliest, kept.latest = model.Updated.Earliest, model.Updated.Latest
	}
	return kept
}

// postdates reports whether both state a time, and this one's is surely the later.
func (p *peer) postdates(other *peer) bool {
	return !other.latest.IsZero() && p.earliest.After(other.latest)
}

// isApartFrom reports whether the two goals, or else the two titles, have no word in common.
func (p *peer) isApartFrom(other *peer) bool {
	if len(p.goal) > 0 && len(other.goal) > 0 {
		return countShared(p.goal, other.goal) == 0
	}
	return len(p.title) > 0 && len(other.title) > 0 && countShared(p.title, other.title) == 0
}

// topicTerms returns the words of a title or a name, less those that call it a handoff.
func topicTerms(text string) terms {
	text = text[:min(len(text), longestText)]
	if match, ok := handoffNames.Find(text); ok {
		text = text[:match.Start] + " " + text[match.End:]
	}
	found := terms{}
	found.addWords(text)
	for term := range found {
		if strings.ContainsFunc(term, unicode.IsDigit) {
			delete(found, term)
		}
	}
	return found
}

// successorSigns looks for a newer handoff that carries the same work on.
func (q *inquiry) successorSigns() ([]sign, error) {
	own := peerOf(q.Document)
	if own == nil {
		return nil, nil
	}
	var best sign
	for _, name := range q.candidates() {
		if q.cannotFollow(own, name) {
			continue
		}
		other := q.peer(name)
		if other == nil {
			continue
		}
		weight := q.kinship(own, other, name)
		if weight == 0 || weight < best.weight {
			continue
		}
		newer, err := q.isNewer(own, other, name)
		if err != nil {
			return nil, err
		}
		if newer {
			best = sign{weight: weight, successor: name}
		}
	}
	if best.weight == 0 {
		return nil, nil
	}
	best.successor = q.Inert(best.successor)
	best.reason = "a newer handoff follows it, " + best.successor
	return []sign{best}, nil
}

// candidates returns the handoffs that later commits added, and those near it by name or last in its folder.
func (q *inquiry) candidates() []string {
	const near = 5
	folder := path.Dir(q.name)
	beside := q.folders.Get(q.absolute(folder), func() []string { return q.handoffsIn(folder) })
	at, _ := slices.BinarySearch(beside, q.name)
	names := slices.Concat(beside[max(0, at-near):min(len(beside), at+1+near)], beside[max(0, len(beside)-near):])
	for i := range q.past.events {
		if e := &q.past.events[i]; !e.known {
			added := e.files.addedHandoffs
			names = append(names, added[:min(len(added), 6*near-len(names))]...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == q.name || inFolder(name, archiveNames) })
}

func (q *inquiry) absolute(name string) string { return filepath.Join(q.checkout.Dir(), name) }

func (q *inquiry) handoffsIn(folder string) []string {
	entries, _ := q.View.List(q.absolute(folder)) // what cannot be listed holds no successor
	var names []string
	for _, entry := range entries {
		name := path.Join(folder, entry.Name)
		if entry.Type.IsRegular() && find.NamedLikeHandoff(name) {
			names = append(names, name)
		}
	}
	return names
}

// peer returns nil for a file that is gone, or cannot take a handoff's place.
func (q *inquiry) peer(name string) *peer {
	absolute := q.absolute(name)
	return q.peers.Get(absolute, func() (read *peer) {
		// A folder on the way may be a symlink by now, and must not lead out of the repository.
		if q.checkout.Exists(name) {
			if data, err := q.View.Read(absolute); err == nil {
				read = peerOf(q.Read(absolute, data))
			}
		}
		return read
	})
}

// isNewer goes by the times that both state, and where those do not tell, by the history.
func (q *inquiry) isNewer(own, other *peer, name string) (bool, error) {
	if other.postdates(own) || own.postdates(other) {
		return other.postdates(own), nil
	}
	return q.cameLater(name)
}

// cannotFollow rules a file out without reading it. For a handoff that states no time, only the history can tell what is newer.
func (q *inquiry) cannotFollow(own *peer, name string) bool {
	if !own.latest.IsZero() {
		return false
	}
	later, err := q.cameLater(name)
	return !later && err == nil
}

// cameLater reports a file that was first committed after the handoff's last edit.
func (q *inquiry) cameLater(name string) (bool, error) {
	if !q.origin.committed {
		return false, nil
	}
	then, err := q.checkout.ContentID(q.origin.revised, name)
	if then != "" || err != nil {
		return false, err
	}
	now, err := q.checkout.ContentID(q.checkout.Head(), name)
	return now != "", err
}

// kinship adds up the signs that two handoffs are about the same work.
func (q *inquiry) kinship(own, other *peer, name string) float64 {
	weight := 0.0
	if alike(own.goal, other.goal) {
		weight += sameGoal
	} else if alike(own.title, other.title) {
		weight += sameTitle
	}
	if base := path.Base(q.name); base != path.Base(name) && strings.Contains(other.text, base) {
		weight += mentioned
	}
	if home(q.name) != home(name) || !hasNumber(name) {
		return weight
	}
	ownName, otherName := topicTerms(stem(q.name)), topicTerms(stem(name))
	namesakes := alike(ownName, otherName) || len(ownName)+len(otherName) == 0
	haveTopics := len(own.goal)*len(other.goal) > 0 || len(own.title)*len(other.title) > 0
	switch {
	case namesakes && haveTopics:
		weight += sameName
	case namesakes:
		weight += sameGoal // the name is all that says what either is about
	case hasNumber(q.name):
		weight += sameSeries
	default:
		return weight
	}
	// Handoffs named by their tickets differ only in a number too, so the stated topics must not speak against it.
	if !own.isApartFrom(other) && q.workedBefore(name) {
		weight += workBetween
	}
	return weight
}

// workedBefore reports whether work was committed after the handoff and up to another. Handoffs of parallel work need none between them.
func (q *inquiry) workedBefore(name string) bool {
	worked := false
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.known {
			continue
		}
		worked = worked || e.diffed && !e.isPaperwork()
		if e.files.isAdded[name] {
			return worked
		}
	}
	return false
}

// alike reports whether two sets have most of their terms in common.
func alike(a, b terms) bool {
	shared := countShared(a, b)
	return shared > 0 && 4*shared >= 3*max(len(a), len(b))
}

func countShared(a, b terms) int {
	shared := 0
	for term := range a {
		if b.has(term) {
			shared++
		}
	}
	return shared
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasNumber(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) }

// home returns a file's folder without docs/, the numbered parts and a folder of phases,
// so that plan/ and plan/phases/02-search/ are one place.
func home(name string) string {
	var kept []string
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		first, _ := utf8.DecodeRuneInString(part)
		if part != "." && part != "docs" && !unicode.IsDigit(first) && !stageWords.In(part) {
			kept = append(kept, part)
		}
	}
	return path.Join(kept...)
}
