package lsp

import (
	"maps"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// publication is the diagnostics of one file.
type publication struct {
	params protocol.PublishDiagnosticsParams
	stamp  int
}

// publish sends what differs from what the editor shows. An editor that reads slowly is sent only the newest.
func (s *server) publish() {
	s.work.Go(func() {
		s.publishing.Lock()
		defer s.publishing.Unlock()
		for _, params := range s.takeUpdates() {
			s.notify(protocol.MethodTextDocumentPublishDiagnostics, &params)
		}
	})
}

// takeUpdates notes them as shown. It looks at all files, as several handoffs can share one broken setting.
func (s *server) takeUpdates() (updates []protocol.PublishDiagnosticsParams) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	wanted := s.publications()
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		if doc := s.documents[path]; doc != nil && doc.isAwaitingCheck() {
			continue
		}
		if now := wanted[path]; !reflect.DeepEqual(s.shown[path], now) {
			s.shown[path] = now
			updates = append(updates, now.params)
		}
	}
	for path, last := range s.shown {
		if _, stays := wanted[path]; !stays {
			delete(s.shown, path)
			updates = append(updates, protocol.PublishDiagnosticsParams{URI: last.params.URI, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	return updates
}

// isAwaitingCheck reports whether the findings are those of an earlier text, and so may stand on wrong lines.
func (d *document) isAwaitingCheck() bool { return d.outcome == nil || d.outcome.text != d.text }

func (s *server) publications() map[string]publication {
	wanted := map[string]publication{}
	faults := map[fault]bool{}
	for path, doc := range s.documents {
		result := doc.outcome
		if result == nil {
			continue
		}
		if result.isHandoff {
			wanted[path] = publication{params: result.params(result.diagnostics()), stamp: result.stamp}
		}
		if at, ok := result.fault(); ok {
			faults[at] = true
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(faults), compareFaults) {
		entry, ok := wanted[at.path]
		if !ok {
			entry.params.URI = uri.File(at.path)
		}
		var content *text
		if doc := s.documents[at.path]; doc != nil {
			entry.params, entry.stamp, content = doc.params(entry.params.Diagnostics), doc.stamp, doc.text
		}
		entry.params.Diagnostics = append(entry.params.Diagnostics, at.diagnostic(content))
		wanted[at.path] = entry
	}
	return wanted
}

func (s snapshot) params(diagnostics []protocol.Diagnostic) protocol.PublishDiagnosticsParams {
	return protocol.PublishDiagnosticsParams{URI: s.uri, Version: protocol.NewOptional(s.version), Diagnostics: diagnostics}
}

func (o *outcome) diagnostics() []protocol.Diagnostic {
	// A handoff without a mark would look as if it had passed.
	if o.failure != nil {
		firstLine := o.text.rangeAt(span{0, len(o.text.line(0))})
		return []protocol.Diagnostic{failureAt(firstLine, "this handoff was not checked: "+o.failure.Error())}
	}
	diagnostics := make([]protocol.Diagnostic, len(o.marks))
	for i, m := range o.marks {
		diagnostics[i] = m.diagnostic()
	}
	return diagnostics
}

func (m mark) diagnostic() protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    m.at,
		Severity: severityOf(m.Severity),
		Code:     protocol.String(m.Code),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(report.Plain(m.Message)),
	}
	if m.rule != nil {
		diagnostic.CodeDescription.Href = uri.URI(m.rule.URL)
	}
	return diagnostic
}

func severityOf(severity engine.Severity) protocol.DiagnosticSeverity {
	switch severity {
	case engine.Error:
		return protocol.DiagnosticSeverityError
	case engine.Warning:
		return protocol.DiagnosticSeverityWarning
	}
	return protocol.DiagnosticSeverityInformation
}
