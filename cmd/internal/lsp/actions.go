package lsp

import (
	"context"
	"math"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine/fix"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

// maxSuppressions bounds the trial checks for a selection that holds many findings.
const maxSuppressions = 10

func (can capabilities) codeActions(ctx context.Context, o *outcome, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	if isWanted(protocol.CodeActionKindQuickFix, params.Context.Only) {
		marks := o.marksAt(params.Range)
		// Some editors ask with the cursor alone, and mean its line.
		if len(marks) == 0 {
			marks = o.marksAt(protocol.Range{
				Start: protocol.Position{Line: params.Range.Start.Line},
				End:   protocol.Position{Line: params.Range.End.Line, Character: math.MaxUint32},
			})
		}
		actions = slices.Concat(actions, can.quickFixes(o, marks), can.suppressions(ctx, o, marks))
	}
	if isWanted(fixAllKind, params.Context.Only) {
		edits, err := o.fixAll(ctx)
		if err != nil {
			return nil, err
		}
		if len(edits) > 0 {
			actions = append(actions, protocol.CodeAction{Title: "Make all safe fixes", Kind: new(fixAllKind), Edit: can.edit(o, edits...)})
		}
	}
	return actions, nil
}

// isWanted follows the hierarchy of kinds: source.fixAll also asks for source.fixAll.handofflint.
func isWanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return asked == "" || strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}

func (can capabilities) quickFixes(o *outcome, marks []mark) []protocol.CodeAction {
	var actions []protocol.CodeAction
	for _, m := range marks {
		if len(m.Fix) == 0 {
			continue
		}
		var edits []protocol.TextEdit
		for _, replacement := range m.Fix {
			edits = append(edits, protocol.TextEdit{
				Range:   o.text.rangeOf(replacement.Start, replacement.End),
				NewText: strings.ReplaceAll(replacement.Edit.Text, "\n", o.text.lineEnd()),
			})
		}
		action := m.action("Fix "+m.Code, can.edit(o, edits...))
		action.IsPreferred = new(true)
		actions = append(actions, action)
	}
	return actions
}

func (can capabilities) suppressions(ctx context.Context, o *outcome, marks []mark) []protocol.CodeAction {
	var actions []protocol.CodeAction
	var offered []protocol.TextEdit
	for _, m := range marks[:min(len(marks), maxSuppressions)] {
		found, ok := o.suppress(ctx, m)
		if ok && !slices.Contains(offered, found.edit) {
			offered = append(offered, found.edit)
			actions = append(actions, m.action("Suppress "+m.Code+" "+found.scope+", with a reason", can.edit(o, found.edit)))
		}
	}
	return actions
}

func (m mark) action(title string, edit *protocol.WorkspaceEdit) protocol.CodeAction {
	return protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{m.diagnostic()}, Edit: edit,
	}
}

// fixAll returns the edits that --fix would make.
func (o *outcome) fixAll(ctx context.Context) ([]protocol.TextEdit, error) {
	if !slices.ContainsFunc(o.marks, func(m mark) bool { return len(m.Fix) > 0 }) {
		return nil, nil
	}
	change, err := fix.File(ctx, o.folder.plain, o.path)
	editedSince := string(change.Before) != o.text.content
	if err != nil || editedSince {
		return nil, err
	}
	var edits []protocol.TextEdit
	changed := diff(o.text.content, string(change.After))
	for _, h := range changed.hunks {
		edits = append(edits, protocol.TextEdit{Range: o.text.rangeAt(h.old), NewText: h.new.in(changed.after)})
	}
	return edits, nil
}

// edit names the version where the editor understands that, so that it refuses an edit that has gone stale.
func (can capabilities) edit(o *outcome, edits ...protocol.TextEdit) *protocol.WorkspaceEdit {
	if !can.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{o.uri: edits}}
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI, change.TextDocument.Version = o.uri, new(o.version)
	for _, edit := range edits {
		change.Edits = append(change.Edits, &edit)
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
