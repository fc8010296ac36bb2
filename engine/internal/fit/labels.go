package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/handofflint/handofflint/engine/tree"
)

// labelled is a handoff with the answers that a careful reader would accept. testdata/labels/README.md explains the columns.
type labelled struct {
	file *tree.File
	// owner is empty for the project's own examples.
	owner  string
	column map[string]string
	// clone is the git directory of its repository.
	clone string
}

func (l *labelled) String() string { return l.column["repo"] + " " + l.column["path"] }

// mayBe reports whether the labels accept a state, such as "finished".
func (l *labelled) mayBe(state string) bool {
	return l.column["state"] == "any" || slices.Contains(strings.Split(l.column["state"], ","), state)
}

// span is a range of lines. The answer "none" is line 0.
type span struct{ first, last int }

func (s span) holds(line int) bool { return s.first <= line && line <= s.last }

// spans reads a column such as "41-43,88,-".
func (l *labelled) spans(column string) (spans []span) {
	for part := range strings.SplitSeq(l.column[column], ",") {
		from, to, _ := strings.Cut(part, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		spans = append(spans, span{first, max(first, last)})
	}
	return spans
}

func (l *labelled) accepts(column string, line int) bool {
	return slices.ContainsFunc(l.spans(column), func(s span) bool { return s.holds(line) })
}

func readLabelled(labels, clones string) (files []*labelled, err error) {
	text, err := os.ReadFile(labels)
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(bytes.NewReader(text))
	table.Comma, table.LazyQuotes = '\t', true
	rows, err := table.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", labels, err)
	}
	if len(rows) < 2 {
		return nil, fmt.Errorf("%s has no labels", labels)
	}
	for _, row := range rows[1:] {
		l := &labelled{column: map[string]string{}}
		for i, name := range rows[0] {
			l.column[name] = row[i]
		}
		if err := l.load(clones); err != nil {
			return nil, fmt.Errorf("%s: %w", l, err)
		}
		if l.file.Root != nil {
			files = append(files, l)
		}
	}
	return files, nil
}

// load reads the file from a folder that is its repository's git directory, or holds it.
func (l *labelled) load(clones string) error {
	owner, name, _ := strings.Cut(l.column["repo"], "/")
	l.owner, l.clone = strings.ToLower(owner), filepath.Join(clones, owner+"+"+name)
	if inside, _ := filepath.Glob(filepath.Join(l.clone, "*", "objects")); len(inside) > 0 {
		l.clone = filepath.Dir(inside[0])
	}
	text, err := l.git("show", l.column["commit"]+":"+l.column["path"])
	l.file = tree.Parse(l.column["path"], text)
	return err
}

func (l *labelled) git(args ...string) ([]byte, error) {
	out, err := exec.Command("git", append([]string{"--git-dir", l.clone}, args...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w", args[0], l.clone, err)
	}
	return out, nil
}

// readOwn reads examples that carry their labels as marks at the ends of lines.
func readOwn(name string) (files []*labelled, err error) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		return nil, err
	}
	marks := map[string]string{" «step»": "first_step", " «goal»": "objective"}
	for _, example := range archive.Files {
		path, state, _ := strings.Cut(example.Name, " ")
		l := &labelled{column: map[string]string{"path": path, "state": state}}
		text := string(example.Data)
		for mark, column := range marks {
			var lines []string
			for i, line := range strings.Split(string(example.Data), "\n") {
				if strings.Contains(line, mark) {
					lines = append(lines, strconv.Itoa(i+1))
				}
			}
			l.column[column], text = strings.Join(lines, ","), strings.ReplaceAll(text, mark, "")
		}
		l.file = tree.Parse(path, []byte(text))
		files = append(files, l)
	}
	return files, nil
}
