package lsp

import (
	"context"
	"io"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

type phase int

const (
	waiting phase = iota
	running
	shutDown
)

// capabilities is what the editor said that it can do.
type capabilities struct {
	watches, versionedEdits, plainHover bool
}

func capabilitiesOf(client protocol.ClientCapabilities) capabilities {
	var can capabilities
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	if workspace := client.Workspace; workspace != nil {
		can.watches = workspace.DidChangeWatchedFiles != nil && isSet(workspace.DidChangeWatchedFiles.DynamicRegistration)
		can.versionedEdits = workspace.WorkspaceEdit != nil && isSet(workspace.WorkspaceEdit.DocumentChanges)
	}
	if client.TextDocument != nil && client.TextDocument.Hover != nil {
		formats := client.TextDocument.Hover.ContentFormat
		can.plainHover = len(formats) > 0 && !slices.Contains(formats, protocol.MarkupKindMarkdown)
	}
	return can
}

func (s *server) initialize(data []byte) (*protocol.InitializeResult, error) {
	var params protocol.InitializeParams
	if err := protocol.Unmarshal(data, &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	s.phase, s.client = running, capabilitiesOf(params.Capabilities)
	folders, _ := params.WorkspaceFolders.Get()
	root := params.RootURI //nolint:staticcheck // an editor without workspace folders sends only this
	if len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addRoots(folders)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      &protocol.SaveOptions{},
			},
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind},
			},
			HoverProvider:        protocol.Boolean(true),
			DocumentLinkProvider: &protocol.DocumentLinkOptions{},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}, nil
}

// watchSettings asks the editor to tell of settings that change on disk.
func (s *server) watchSettings() error {
	if !s.client.watches {
		return nil
	}
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{
			{GlobPattern: protocol.Pattern("**/*.{yaml,yml,star}")},
			{GlobPattern: protocol.Pattern("**/.handofflint.yaml")},
			{GlobPattern: protocol.Pattern("**/.handofflint.yml")},
			{GlobPattern: protocol.Pattern("**/.handofflint/**")},
		},
	})
	if err != nil {
		return err
	}
	params, err := protocol.Marshal(&protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: "settings", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}},
	})
	if err != nil {
		return err
	}
	// The connection's Call would wait for an answer, which is of no use.
	_, err = s.stream.Write(context.Background(), jsonrpc2.NewCall(jsonrpc2.NewStringID("watch"), protocol.MethodClientRegisterCapability, params))
	return err
}

func (s *server) shutdown() {
	s.phase = shutDown
	for _, doc := range s.documents {
		doc.stop()
	}
}

func (s *server) exit() {
	if s.phase == shutDown {
		s.stream.end(io.EOF)
	} else {
		s.stream.end(ErrNoShutdown)
	}
}
