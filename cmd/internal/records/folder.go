package records

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

// archive is the one subfolder that belongs to a folder of records.
const archive = "archive"

func isMarkdown(name string) bool { return strings.EqualFold(filepath.Ext(name), ".md") }

// stemOf returns a file's name without its folder, and without .md in any letter case.
func stemOf(file string) string {
	name := filepath.Base(file)
	if isMarkdown(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// markdownIn returns the Markdown files in a folder and under its archive, relative to the folder.
func markdownIn(folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, err error) error {
		_, named := handoff.RecordDate(filepath.Base(name))
		switch {
		case err != nil:
			return err
		case file.IsDir() && name != "." && !strings.HasPrefix(name+"/", archive+"/"):
			return fs.SkipDir
		case file.Type().IsRegular() && isMarkdown(name), file.Type() == fs.ModeSymlink && named:
			names = append(names, filepath.FromSlash(name))
		}
		return nil
	})
	return names, err
}

// whyUnreadable says why a file that seems meant for a record cannot be read as one, or nothing.
func whyUnreadable(document *engine.Document) string {
	fault := document.File.Fault
	_, named := handoff.RecordDate(filepath.Base(document.Path))
	if fault == nil && (!named || document.Dialect == handoff.DialectRecord) {
		return ""
	}
	content, _ := os.ReadFile(document.Path) // without it, the name decides
	typed := bytes.Contains(content, []byte("type: handoff"))
	switch {
	case fault != nil && (named || typed):
		return "cannot be read: " + fault.Message
	case typed && document.File.Frontmatter.Get("type") == nil:
		return "cannot be read: its frontmatter must open the file, between lines of ---"
	}
	return ""
}
