package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

// listener is someone who is told a thing once: an agent, or the person who watches its session.
type listener struct{ session, name string }

func (e Event) model() listener  { return listener{e.Session, "agent " + e.Agent} }
func (e Event) person() listener { return listener{e.Session, "person"} }

// news takes all that there is now to say on a topic, and returns what the listener was not told the last time.
// So a text that went away is news when it comes back. Without a session's id or a cache, all is news.
func (l listener) news(topic string, texts ...string) (fresh []string) {
	if l.session == "" {
		return texts
	}
	place := entryFor("told", l.session, l.name, topic)
	var before, now []string
	place.load(&before)
	for _, text := range texts {
		if text == "" {
			continue
		}
		now = append(now, digest(text))
		if !slices.Contains(before, digest(text)) {
			fresh = append(fresh, text)
		}
	}
	if !slices.Equal(before, now) {
		_ = place.write(now) // at worst it is said again
	}
	return fresh
}

// once returns a text if it is news, and else nothing.
func (l listener) once(topic, text string) string { return strings.Join(l.news(topic, text), "") }

// withoutGiven drops the warnings that the listener has had. A file that fails keeps them, as they may be why.
func (h Hook) withoutGiven(l listener, files []engine.FileResult) []engine.FileResult {
	files = slices.Clone(files)
	for i := range files {
		file := &files[i]
		var texts []string
		for _, finding := range file.Findings {
			if finding.Severity == engine.Warning {
				texts = append(texts, gist(finding))
			}
		}
		fresh := l.news("warnings in "+realPath(h.Options.Workspace.Abs(file.File)), texts...)
		file.Findings = slices.DeleteFunc(slices.Clone(file.Findings), func(finding engine.Finding) bool {
			given := file.OK && finding.Severity == engine.Warning && !slices.Contains(fresh, gist(finding))
			if given {
				file.Counts.Warnings--
			}
			return given
		})
	}
	return files
}

// gist leaves out the line, since a warning that an edit has only moved is the same warning.
func gist(f engine.Finding) string { return fmt.Sprint(f.Code, " ", f.Location, " ", f.Message) }
