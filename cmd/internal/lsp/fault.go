package lsp

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// fault is an error in a configuration or a script.
type fault struct {
	path string
	// line and column start at 0. The column counts code points.
	line, column int
	message      string
}

func compareFaults(a, b fault) int {
	return cmp.Or(a.line-b.line, a.column-b.column, strings.Compare(a.message, b.message))
}

// fault returns the place of a failure that has one.
func (o *outcome) fault() (at fault, ok bool) {
	mistake, ok := errors.AsType[*engine.ConfigError](o.failure)
	if !ok {
		return fault{}, false
	}
	path := filepath.FromSlash(mistake.File)
	if !filepath.IsAbs(path) {
		path = filepath.Join(o.folder.root, path)
	}
	return fault{path: path, line: max(mistake.Line-1, 0), column: max(mistake.Column-1, 0), message: mistake.Message}, true
}

// diagnostic marks the rest of the line. The content is nil for a file that is not open, where it marks only the place.
func (f fault) diagnostic(content *text) protocol.Diagnostic {
	start := protocol.Position{Line: uint32(f.line), Character: uint32(f.column)}
	if content == nil || f.line >= len(content.starts) {
		return failureAt(protocol.Range{Start: start, End: start}, f.message)
	}
	line := content.line(start.Line)
	characters := []rune(strings.TrimPrefix(line, bom))
	rest := string(characters[min(f.column, len(characters)):])
	end := content.starts[f.line] + len(line)
	return failureAt(content.rangeAt(span{max(end-len(rest), content.starts[f.line]), end}), f.message)
}

func failureAt(at protocol.Range, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range:    at,
		Severity: protocol.DiagnosticSeverityError,
		Code:     protocol.String(engine.RuleError),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(report.Plain(strings.ReplaceAll(message, "\n", " "))),
	}
}
