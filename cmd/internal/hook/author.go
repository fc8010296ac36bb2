package hook

import "os"

// author is the agent whose tool wrote a file. A note shows only that a file has changed;
// this tells apart the agents who work in one folder at the same time.
type author struct {
	Session string `json:"session"`
	Agent   string `json:"agent"`
}

// authorEntry is for one write. The time is part of it, as someone else may write the same text later.
func authorEntry(path string) entry { return entryFor("author", version(path), writtenAt(path)) }

func writtenAt(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	return info.ModTime().UTC().String()
}

func (a author) sign(path string) {
	if a.Session != "" {
		_ = authorEntry(path).save(a) // without it, the file counts as anyone's
	}
}

// answersFor reports whether a changed file may be this agent's work. A session answers for its subagents too.
func (a author) answersFor(path string) bool {
	var writer author
	if !authorEntry(path).load(&writer) {
		return true
	}
	return writer.Session == a.Session && (a.Agent == "" || writer.Agent == a.Agent)
}
