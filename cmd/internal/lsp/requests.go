package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/report"
)

// answer is the part of a request that runs beside the messages that follow it.
type answer func(context.Context) (any, error)

// request accepts a request in its turn, and answers it in the background.
func (s *server) request(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	work, err := s.accept(request)
	jsonrpc2.Async(ctx)
	if work == nil {
		return nil, err
	}
	result, err := guarded(func() (any, error) { return work(ctx) })
	if ctx.Err() != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "cancelled")
	}
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, report.Plain(err.Error()))
	}
	return result, nil
}

// accept returns no answer where the result is null.
func (s *server) accept(request *jsonrpc2.Request) (answer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.phase == shutDown {
		return nil, jsonrpc2.ErrInvalidRequest
	}
	switch request.Method() {
	case protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	case protocol.MethodShutdown:
		s.shutdown()
		return nil, nil
	case protocol.MethodTextDocumentCodeAction:
		return onDocument(s, request.Params(), s.client.codeActions)
	case protocol.MethodTextDocumentHover:
		return onDocument(s, request.Params(), s.client.hover)
	case protocol.MethodTextDocumentDocumentLink:
		return onDocument(s, request.Params(), links)
	}
	return nil, jsonrpc2.ErrMethodNotFound
}

// onDocument binds a request's handler to its document as that is now.
func onDocument[Params, Result any](s *server, data []byte, handle func(context.Context, *outcome, *Params) (Result, error)) (answer, error) {
	var params Params
	var about protocol.DocumentLinkParams // it holds the document, and nothing else
	if protocol.Unmarshal(data, &params) != nil || protocol.Unmarshal(data, &about) != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	doc := s.documents[pathOf(about.TextDocument.URI)]
	if doc == nil {
		return nil, nil
	}
	now, known := doc.snapshot, doc.outcome
	return func(ctx context.Context) (any, error) {
		if known == nil || known.snapshot != now {
			known = now.check(ctx, known)
		}
		return handle(ctx, known, &params)
	}, nil
}
