package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/resume"
)

var (
	//go:embed html.tmpl
	pageTemplate string
	//go:embed html.css
	pageStyle string
	//go:embed html.js
	pageScript string
)

func htmlFormat() *Format {
	return &Format{
		Name:      "html",
		Write:     writeHTML,
		Opening:   `<!DOCTYPE html>\s*<meta name="generator" content="handofflint`,
		Describes: true,
	}
}

func writeHTML(w io.Writer, report *engine.Report, options Options) error {
	// The page's policy names its one script by hash, so no other could run. A browser hashes it with Unix line ends.
	hash := sha256.Sum256([]byte(strings.ReplaceAll(pageScript, "\r\n", "\n")))
	layout, err := template.New("page").Funcs(template.FuncMap{
		"plain": Plain, "count": count, "direction": direction, "details": Details, "standings": resume.Standings,
		"style":      func() template.CSS { return template.CSS(pageStyle) },
		"script":     func() template.JS { return template.JS(pageScript) },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(hash[:]) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, newPage(report, options))
}

// direction is that of most of a text's words. A browser would go by its first letter, which may be that of a Latin name.
func direction(text string) string {
	isRightToLeft := func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}
	lead := 0
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, isRightToLeft) {
			lead++
		} else if strings.ContainsFunc(word, unicode.IsLetter) {
			lead--
		}
	}
	if lead > 0 {
		return "rtl"
	}
	return "auto"
}
