// Package discover tells handoffs from the files around them, by their paths and frontmatter.
package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// Verdict is what a path says about a file.
type Verdict struct {
	Take bool
	// Plain says that the name itself calls the file a handoff.
	Plain bool
	// Reason is empty for a file that is no candidate at all.
	Reason string
}

func among(name, list string) bool { return name != "" && strings.Contains(list, " "+name+" ") }

func listed(word string, list *prose.Phrases) bool { return slices.Contains(list.Entries(), word) }

// Pruned reports a folder that a search does not enter.
func Pruned(name string) bool {
	return among(name, " .git .hg .svn node_modules bower_components vendor target dist build .venv venv site-packages __pycache__ .tox .next .nuxt .gradle .terraform .cache Pods .handofflint ")
}

// Readable reports whether a name has the extension of Markdown, JSON or YAML.
func Readable(name string) bool {
	return among(strings.ToLower(path.Ext(name)), " .md .markdown .json .yaml .yml ")
}

// IsStore reports a folder that is for handoffs.
func IsStore(name string) bool {
	return listed(strings.ToLower(strings.TrimLeft(name, "._")), storeNames)
}

// Folder is what the folders on the way to a file say about it.
type Folder struct {
	// Store says that one of them is for handoffs.
	Store   bool
	name    string
	unmeant string
}

// Enter returns the state of a subfolder.
func (f Folder) Enter(name string) Folder {
	lower := strings.ToLower(name)
	switch {
	case IsStore(name) && f.name != "skills":
		f.Store = true
	case among(lower, " templates template _templates skills commands prompts patterns protocols schemas testdata fixtures __fixtures__ test-output issue_template "),
		among(f.name, " .github .claude .cursor .opencode ") && among(lower, " workflows actions agents rules instructions command "):
		f.unmeant = name
	}
	f.name = lower
	return f
}

var (
	handoffNames  = prose.Named("file.handoff")
	otherKinds    = prose.Named("file.other_kind")
	compoundNames = prose.Named("file.handoff_compound")
	storeNames    = prose.Named("file.store")
	templateWords = prose.Named("file.template")
	upcomingWords = prose.Named("file.upcoming")
	aboutWords    = prose.Named("file.about")
)

// Objection says why nothing in the folder is a handoff, or is empty.
func (f Folder) Objection() string {
	if f.unmeant == "" {
		return ""
	}
	return "it lies under " + f.unmeant + "/, which holds no live handoffs"
}

// Judge decides on a file by its name.
func (f Folder) Judge(name string) Verdict {
	if !Readable(name) {
		return Verdict{}
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	says := handoffNames.In(stem) || saysHandoff(prose.Fold(stem))
	if !says && !f.Store {
		return Verdict{}
	}
	if objection := f.Objection(); objection != "" {
		return Verdict{Reason: objection}
	}
	if kind := otherKind(name, stem, says); kind != "" {
		return Verdict{Reason: "its name marks another kind of file (" + kind + ")"}
	}
	if says {
		return Verdict{Take: true, Plain: true, Reason: "its name says handoff"}
	}
	return Verdict{Take: true, Reason: "it lies in a folder of handoffs"}
}

// saysHandoff finds the word inside a compound, or in a name that the file system has decomposed.
func saysHandoff(folded string) bool {
	inCompound := slices.ContainsFunc(compoundNames.Entries(), func(word string) bool { return strings.Contains(folded, word) })
	return (inCompound || handoffNames.In(folded)) && !strings.Contains(folded, "handofflint")
}

func otherKind(name, stem string, says bool) string {
	if _, dated := handoff.RecordDate(name); dated {
		return ""
	}
	words := prose.Words(stem)
	if len(words) == 0 {
		return ""
	}
	first, last := words[0], words[len(words)-1]
	upcoming := slices.ContainsFunc(words, func(word string) bool { return listed(word, upcomingWords) })
	// A word at the end of a name says what kind of file it is; elsewhere it may be the work's topic.
	switch {
	case listed(first, templateWords), among(first, " readme handbook "):
		return first
	case len(words) == 1 && among(first, " index skill agents claude changelog "):
		return first
	case listed(last, templateWords) && (says || len(words) <= 3):
		return last
	case says && len(words) <= 4 && listed(last, otherKinds) && !upcoming:
		return last
	case says && len(words) == 2 && listed(first, aboutWords):
		return first + " " + last
	}
	return ""
}
