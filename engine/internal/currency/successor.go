package currency

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/prose"
)

var (
	archiveNames = prose.Named("history.archive")
	sampleNames  = prose.Named("history.sample")
	handoffNames = prose.Named("file.handoff")
	stageWords   = prose.Named("history.stage")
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

// These say how sure it is that a newer handoff carries the same work on. One is enough.
const (
	sameGoal    = 1.0 // their goals say the same
	sameTitle   = 0.5 // their titles do, which may be no more than the project's name
	mentioned   = 0.5 // it names this one
	sameName    = 0.6 // but for dates and numbers, their paths are the same
	sameSeries  = 0.4 // both are dated or numbered, and lie together
	workBetween = 0.4 // they are of one name or series, and work was committed between them
)

// findSuccessor looks for a newer handoff that carries the same work on. For one that is overtaken anyway, any kinship will do.
func (c *comparison) findSuccessor() error {
	own := peerOf(c.Document)
	if own == nil {
		return nil
	}
	closest, successor := sameGoal, ""
	if c.result.State == handoff.Overtaken {
		closest = sameSeries
	}
	for _, name := range c.candidates() {
		if c.cannotFollow(own, name) {
			continue
		}
		other := c.peer(name)
		if other == nil {
			continue
		}
		weight := c.kinship(own, other, name)
		if weight < closest {
			continue
		}
		newer, err := c.isNewer(own, other, name)
		if err != nil {
			return err
		}
		if newer {
			closest, successor = weight, name
		}
	}
	if successor != "" {
		c.result.Successor = c.Inert(successor)
		c.overtake("a newer handoff follows it, " + c.result.Successor)
	}
	return nil
}

// candidates returns the handoffs that later commits added, and those near it by name or last in its folder.
func (c *comparison) candidates() []string {
	const near = 5
	folder := path.Dir(c.name)
	beside := c.folders.Get(c.absolute(folder), func() []string { return c.handoffsIn(folder) })
	at, _ := slices.BinarySearch(beside, c.name)
	names := slices.Concat(beside[max(0, at-near):min(len(beside), at+1+near)], beside[max(0, len(beside)-near):])
	for _, e := range c.events {
		if !e.seen {
			added := e.files.addedHandoffs
			names = append(names, added[:min(len(added), 6*near-len(names))]...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == c.name || inFolder(name, archiveNames) })
}

func (c *comparison) absolute(name string) string { return filepath.Join(c.checkout.Dir(), name) }

func (c *comparison) handoffsIn(folder string) []string {
	entries, _ := c.View.List(c.absolute(folder)) // what cannot be listed holds no successor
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
func (c *comparison) peer(name string) *peer {
	absolute := c.absolute(name)
	return c.peers.Get(absolute, func() (read *peer) {
		// A folder on the way may be a symlink by now, and must not lead out of the repository.
		if c.checkout.Exists(name) {
			if data, err := c.View.Read(absolute); err == nil {
				read = peerOf(c.Read(absolute, data))
			}
		}
		return read
	})
}

// isNewer goes by the times that both state, and where those do not tell, by the history.
func (c *comparison) isNewer(own, other *peer, name string) (bool, error) {
	if other.postdates(own) || own.postdates(other) {
		return other.postdates(own), nil
	}
	return c.cameLater(name)
}

// cannotFollow rules a file out without reading it. For a handoff that states no time, only the history can tell what is newer.
func (c *comparison) cannotFollow(own *peer, name string) bool {
	if !own.latest.IsZero() {
		return false
	}
	later, err := c.cameLater(name)
	return !later && err == nil
}

// cameLater reports a file that was first committed after the handoff's last edit.
func (c *comparison) cameLater(name string) (bool, error) {
	if c.origin.commit == nil {
		return false, nil
	}
	then, err := c.checkout.ContentID(c.origin.revised, name)
	if then != "" || err != nil {
		return false, err
	}
	now, err := c.checkout.ContentID(c.checkout.Head(), name)
	return now != "", err
}

// kinship adds up the signs that two handoffs are about the same work.
func (c *comparison) kinship(own, other *peer, name string) float64 {
	weight := 0.0
	if alike(own.goal, other.goal) {
		weight += sameGoal
	} else if alike(own.title, other.title) {
		weight += sameTitle
	}
	if base := path.Base(c.name); base != path.Base(name) && strings.Contains(other.text, base) {
		weight += mentioned
	}
	if home(c.name) != home(name) || !hasNumber(name) {
		return weight
	}
	ownName, otherName := topicTerms(stem(c.name)), topicTerms(stem(name))
	namesakes := alike(ownName, otherName) || len(ownName)+len(otherName) == 0
	haveTopics := len(own.goal)*len(other.goal) > 0 || len(own.title)*len(other.title) > 0
	switch {
	case namesakes && haveTopics:
		weight += sameName
	case namesakes:
		weight += sameGoal // the name is all that says what either is about
	case hasNumber(c.name):
		weight += sameSeries
	default:
		return weight
	}
	// Handoffs named by their tickets differ only in a number too, so the stated topics must not speak against it.
	if !own.isApartFrom(other) && c.workedBefore(name) {
		weight += workBetween
	}
	return weight
}

// workedBefore reports whether work was committed after the handoff and up to another. Handoffs of parallel work need none between them.
func (c *comparison) workedBefore(name string) bool {
	worked := false
	for _, e := range c.events {
		if e.seen {
			continue
		}
		worked = worked || len(e.files.code) > 0
		if slices.Contains(e.files.addedHandoffs, name) {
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
