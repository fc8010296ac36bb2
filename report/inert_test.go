package report_test

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

var hostileTexts = []string{
	"\x1b[2J\x1b]8;;https://evil.example\x07x", "\u009b31m", "a\rb", "a\u202Eb\u2028c", "\x00\x7f",
	"::error::x", "  ::stop-commands::x", "x\n::add-mask::y", "x\r::warning::y", "##[error]x", "###[[group]", "x%0A::error::y", "a,line=9::b",
	"<script>alert(1)</script>", "<img src=x>", "&lt;b&gt;", "[a](https://evil.example)", "![a](x)", `\[a\](x)`, "a | b \\| c",
	"`a` *b* _c_ __d__ ~~e~~ $f$", "www.evil.example", "@team #12 :smile:", "{0}", `ends\`,
}

// hostileReports puts a text into a file's name, a message and an excerpt.
func hostileReports(t *testing.T, text string) []*engine.Report {
	quoted, _ := json.Marshal("echo " + text)
	return []*engine.Report{
		checkText(t, text+".json", `{"objective": `+string(quoted)+`, `+string(quoted)+`: 1}`),
		checkText(t, text+".md", "# "+text+"\n\nOwner: TBD "+text+"\n\necho x"+text+"\n"+text+" echo y\n"),
	}
}

func TestNoFormatActsOnATerminalOrARunner(t *testing.T) {
	own := regexp.MustCompile(`^::(error|warning|notice) file=[^:,]+,line=\d+,endLine=\d+(,col=\d+,endColumn=\d+)?,title=\w+::`)
	for _, text := range hostileTexts {
		for _, result := range hostileReports(t, text) {
			if result.Counts.Total() == 0 {
				t.Fatalf("%q gives no finding to print", text)
			}
			result.Rules = nil // their help is the same for every document, and slow to write so often
			for _, format := range report.Formats() {
				out, _ := render(t, format, result)
				lines := strings.Split(strings.TrimSuffix(out, "\n"), "\n")
				if format == "github" && len(lines) != result.Counts.Total() {
					t.Errorf("%q: %d commands for %d findings", text, len(lines), result.Counts.Total())
				}
				for _, line := range lines {
					hidden := strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl) })
					command := strings.HasPrefix(strings.TrimSpace(line), "::")
					if format == "github" {
						command = !own.MatchString(line)
					}
					if hidden || command || strings.Contains(line, "##[") {
						t.Errorf("%s lets %q through: %q", format, text, line)
					}
				}
			}
		}
	}
}

func TestMarkdownCellsAreOnlyText(t *testing.T) {
	live := regexp.MustCompile(`[^\\](://|[~$])|www\.|[@#]\w| :\w`) // what GitHub adds to CommonMark
	unescape := regexp.MustCompile(`\\([[:punct:]])`)
	for _, text := range hostileTexts {
		out, _ := render(t, "markdown", reportOf(engine.Finding{Code: "echo", Severity: engine.Error, File: text, Message: text}))
		_, row, _ := strings.Cut(out, "\n| error ")
		row, _, _ = strings.Cut(row, "\n")
		cells := strings.Split(row, "|")
		if len(cells) != 6 {
			t.Fatalf("%q breaks its row: %s", text, out)
		}
		for _, cell := range []string{cells[1], cells[4]} {
			_ = ast.Walk(parser.New().Parse([]byte("x"+cell)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
				if kind := node.Kind(); kind != ast.KindDocument && kind != ast.KindParagraph && kind != ast.KindText {
					t.Errorf("%q is read as %v", cell, kind)
				}
				return ast.WalkContinue, nil
			})
			shown := strings.ReplaceAll(html.UnescapeString(unescape.ReplaceAllString(cell, "$1")), "\u2060", "")
			if live.MatchString(strings.ReplaceAll(cell, "&#", "&")) || shown != " "+report.Plain(text)+" " {
				t.Errorf("%q is written %q, and shown as %q", text, cell, shown)
			}
		}
	}
}

func TestJSONFormatsCarryNoMarkup(t *testing.T) {
	for _, text := range hostileTexts {
		result := reportOf(engine.Finding{Code: "echo", Severity: engine.Error, File: text, Message: text})
		for _, format := range []string{"json", "sarif", "gitlab"} {
			if out, _ := render(t, format, result); !json.Valid([]byte(out)) || strings.ContainsAny(out, "<>") {
				t.Errorf("%s lets %q through:\n%s", format, text, out)
			}
		}
		out, _ := render(t, "json", result)
		if issue := decode[struct{ Issues []engine.Issue }](t, out).Issues[0]; issue.File != text || issue.Message != text {
			t.Errorf("json turns %q into %+v", text, issue)
		}
		message := sarifOf(t, result).Results[0].Message.Text
		if strings.Contains(message, "](") || strings.Contains(strings.ReplaceAll(message, "{{", ""), "{") {
			t.Errorf("sarif has a link or a placeholder in %q", message)
		}
	}
}

func TestNoFormatPrintsASecret(t *testing.T) {
	const body = "k3Vq9ZxT2mWb7LpRc4Yd8HsJf6Ne1GaU5oXi"
	token := "ghp" + "_" + body
	for _, result := range []*engine.Report{
		checkText(t, "HANDOFF.md", "# Use "+token+"\n\necho "+token+"\n"),
		checkText(t, "handoff.json", `{"objective": "echo \u0067`+token[1:]+`", "`+token+`": 1}`),
		checkText(t, "handoff.json", `{"objective": "`+token+`" oops`),
		checkText(t, "handoff.yaml", "resume_token: "+body+"\nobjective: echo "+body+"\n"),
		checkText(t, "a b,"+token+".json", "{}"),
		reportOf(engine.Finding{Code: "echo", Severity: engine.Error, File: "x:" + token, Message: "see\n" + token}),
	} {
		if result.Counts.Total() == 0 {
			t.Fatal("there is no finding to print")
		}
		for _, format := range report.Formats() {
			out, notices := render(t, format, result)
			if decoded, err := url.PathUnescape(out); err == nil {
				out = decoded
			}
			if strings.Contains(out+notices, body[4:16]) {
				t.Errorf("%s prints the secret:\n%s", format, out)
			}
		}
	}
}
