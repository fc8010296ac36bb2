package find

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// grade is how strongly a path says that a file is a handoff.
type grade uint8

// The grades, from the weakest.
const (
	// noCandidate is for a file that is not opened.
	noCandidate grade = iota
	// doubtful is for a name that other documents have too, such as NEXT_STEPS.md. The content must read as a handoff.
	doubtful
	// stored is for any name in a folder of handoffs.
	stored
	// plain is for a name that itself calls the file a handoff.
	plain
)

// verdict is what a path says about a file.
type verdict struct {
	grade grade
	// Reason is empty for a file that is no candidate at all.
	Reason string
}

var (
	handoffNames  = prose.Named("file.handoff", "file.doubtful")
	otherKinds    = prose.Named("file.other_kind")
	eitherKinds   = prose.Named("file.either_kind")
	compoundNames = prose.Named("file.handoff_compound")
	templateWords = prose.Named("file.template")
	upcomingWords = prose.Named("file.upcoming")
	aboutWords    = prose.Named("file.about")
)

func among(name string, list ...string) bool { return slices.Contains(list, name) }

func listed(word string, list *prose.Phrases) bool { return slices.Contains(list.Entries(), word) }

// Readable reports whether a name has the extension of Markdown, JSON, YAML or plain text.
func Readable(name string) bool {
	return among(strings.ToLower(path.Ext(name)), ".md", ".markdown", ".json", ".yaml", ".yml", ".txt")
}

// isSidecar reports the lock file of Emacs or Microsoft Office, or the metadata of macOS.
func isSidecar(name string) bool {
	return strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "._")
}

// IsPlainText reports whether a name has the extension of plain text.
func IsPlainText(name string) bool { return strings.EqualFold(path.Ext(name), ".txt") }

// judge decides on a file by its name.
func (f folderSigns) judge(name string) verdict {
	if !Readable(name) {
		return verdict{}
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	own := gradeOf(stem)
	if own == plain && eitherKinds.In(stem) && !upcomingWords.In(stem) && !f.store {
		own = doubtful
	}
	judged := f.weigh(own, name)
	if judged.grade == noCandidate {
		return judged
	}
	if f.unmeant != "" {
		return verdict{Reason: f.objection()}
	}
	if isSidecar(name) {
		return verdict{Reason: "its name marks what an editor or the system keeps beside another file"}
	}
	// In a folder of handoffs, a name such as "resume-upload-spec.md" is only the work's topic.
	namedForIt := own == plain || own == doubtful && !f.store
	if kind := otherKind(name, stem, namedForIt); kind != "" {
		return verdict{Reason: "its name marks another kind of file (" + kind + ")"}
	}
	return judged
}

// weigh joins the grade of a file's own name with what its folders say.
func (f folderSigns) weigh(own grade, name string) verdict {
	switch {
	case own == plain && f.ambiguous == "":
		return verdict{plain, "its name says handoff"}
	// plain text among handoffs is as often a log that one of them cites.
	case f.store && f.ambiguous == "" && !IsPlainText(name):
		return verdict{stored, "it lies in a folder of handoffs"}
	// A doubtful name such as "commands/resume.md" has too much against it.
	case own == doubtful && f.ambiguous != "":
		return verdict{Reason: f.objection()}
	case own != noCandidate || f.store || f.suggestive:
		return verdict{doubtful, "its path suggests a handoff, and it reads as one"}
	}
	return verdict{}
}

// gradeOf grades the name of a folder, or that of a file without its extension.
func gradeOf(stem string) grade {
	folded := prose.Fold(stem)
	if strings.Contains(folded, "handofflint") {
		return noCandidate
	}
	if slices.ContainsFunc(compoundNames.Entries(), func(word string) bool { return strings.Contains(folded, word) }) {
		return plain
	}
	grade := noCandidate
	// Folding also mends a name that the file system has decomposed.
	for match := range handoffNames.All(prose.Fold(spaced(stem))) {
		if match.List == 0 {
			return plain
		}
		grade = doubtful
	}
	return grade
}

// spaced parts a name's words and drops its numbers, so that "activeContext2" reads "active Context ".
func spaced(stem string) string {
	var words strings.Builder
	words.Grow(len(stem))
	afterLower := false
	for _, r := range stem {
		if unicode.IsDigit(r) || r == '.' {
			r = ' '
		}
		if afterLower && unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
		afterLower = unicode.IsLower(r)
	}
	return words.String()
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
	upcoming := upcomingWords.In(stem)
	// A word at the end of a name says what kind of file it is; elsewhere it may be the work's topic.
	switch {
	case listed(first, templateWords), among(first, "readme", "handbook"):
		return first
	case len(words) == 1 && among(first, "index", "skill", "agents", "claude", "changelog"):
		return first
	case listed(last, templateWords) && (says || len(words) <= 3):
		return last
	case strings.HasSuffix(stem, ".prompt"): // an editor's reusable prompt
		return last
	case says && len(words) <= 4 && listed(last, otherKinds) && !upcoming:
		return last
	case says && len(words) == 2 && listed(first, aboutWords) && gradeOf(last) == plain:
		return first + " " + last
	}
	return ""
}
