package report

import (
	_ "embed"
	"html/template"
	"io"
	"time"

	"github.com/handofflint/handofflint/engine"
)

//go:embed html.tmpl
var pageTemplate string

func htmlFormat() *Format {
	return &Format{
		Name:      "html",
		Write:     writeHTML,
		Opening:   `<!DOCTYPE html>\s*<meta name="generator" content="handofflint`,
		Describes: true,
	}
}

func writeHTML(w io.Writer, report *engine.Report, options Options) error {
	layout, err := template.New("page").Funcs(template.FuncMap{"plain": Plain, "count": count}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, newPage(report, options.Handoffs, time.Now()))
}
