package record

import (
	"path"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var recordName = &engine.Rule{
	Code:     "record_name",
	Summary:  "A record is named handoff-YYYY-MM-DD-topic-slug.md",
	Tags:     []string{tag.Schema},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `The name lets a search find the record, and a person see when it began and what it is about.
The slug is lower-case words joined by hyphens. The name stays the same when the record is updated.`,
	Example: engine.Example{File: "handoff-exports.md", GoodFile: file, Bad: active + body, Good: active + body},
	Check: func(pass *engine.Pass) {
		name := path.Base(pass.Document.Path)
		if path.Ext(name) == "" {
			return // standard input has no name to judge
		}
		date, dated := handoff.RecordDate(name)
		if dated && isSlug(strings.TrimPrefix(stem(name), "handoff-")) {
			return
		}
		if created := pass.Handoff.Record.Created; !dated && created.Valid {
			date, _, _ = strings.Cut(created.Text, " ")
		} else if !dated {
			date = "YYYY-MM-DD"
		}
		pass.Report(nil, "this is not a record's name; rename the file handoff-%s-topic-slug.md, with its topic in lower case and hyphens", date)
	},
}

func isSlug(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsUpper(r) || r != '-' && !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
}
