// Package discover tells handoffs from the files around them, by their paths and frontmatter.
package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/dialect"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Verdict is what a path says about a file.
type Verdict struct {
	Take bool
	// IfTask says that the content must still show a task.
	IfTask bool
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

// Judge decides on a file by its name.
func (f Folder) Judge(name string) Verdict {
	if !Readable(name) {
		return Verdict{}
	}
	_, numbered := dialect.TaskID(name)
	stem := strings.TrimSuffix(name, path.Ext(name))
	says := !numbered && (handoffNames.In(stem) || saysHandoff(prose.Fold(stem)))
	switch {
	case !says && !f.Store && !numbered:
		return Verdict{}
	case f.unmeant != "":
		return Verdict{Reason: "it lies under " + f.unmeant + "/, which holds no live handoffs"}
	case numbered && !f.Store:
		return Verdict{Take: true, IfTask: true, Reason: "it is a numbered task"}
	}
	if kind := otherKind(name, stem, says); kind != "" {
		return Verdict{Reason: "its name marks another kind of file (" + kind + ")"}
	}
	if says {
		return Verdict{Take: true, Reason: "its name says handoff"}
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

// RuledOut returns why a file's frontmatter shows that it is no handoff, or nothing.
func RuledOut(file *tree.File) string {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return file.Frontmatter.Get(key) != nil })
	}
	switch {
	case file.Syntax != tree.Markdown && file.Root.Get("$schema") != nil && file.Root.Get("properties") != nil:
		return "it is a JSON Schema"
	case file.Syntax == tree.YAML && file.Root.Get("jobs") != nil && file.Root.Get("on") != nil:
		return "it is a workflow"
	case file.Frontmatter == nil || has("status", "next_agent", "date", "created", "branch"):
		return ""
	case has("allowed-tools", "argument-hint", "disable-model-invocation", "alwaysApply", "applyTo"),
		has("description") && (has("name", "tools", "model") || len(file.Frontmatter.Children) == 1):
		return "its frontmatter defines a skill, command or agent"
	case has("sidebar_position", "sidebar_label", "sidebarTitle", "layout", "permalink", "nav_order"):
		return "its frontmatter is that of a documentation page"
	}
	return ""
}
