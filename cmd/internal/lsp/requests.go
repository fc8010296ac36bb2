package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/report"
)

func (s *server) call(ctx context.Context, call *jsonrpc2.Call) {
	method := call.Method()
	switch {
	case s.phase == waiting && method == protocol.MethodInitialize:
		result, err := s.initialize(call.Params())
		s.out.reply(call.ID(), result, err)
	case s.phase == waiting:
		s.out.reply(call.ID(), nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first"))
	case s.phase == shutDown || method == protocol.MethodInitialize:
		s.out.reply(call.ID(), nil, jsonrpc2.ErrInvalidRequest)
	case method == protocol.MethodShutdown:
		s.shutdown()
		s.out.reply(call.ID(), nil, nil)
	case method == protocol.MethodTextDocumentCodeAction:
		answer(ctx, s, call, s.client.codeActions)
	case method == protocol.MethodTextDocumentHover:
		answer(ctx, s, call, s.client.hover)
	case method == protocol.MethodTextDocumentDocumentLink:
		answer(ctx, s, call, links)
	default:
		s.out.reply(call.ID(), nil, jsonrpc2.ErrMethodNotFound)
	}
}

// answer runs a request about a document in the background, on the document as it is now.
func answer[Params, Result any](
	ctx context.Context, s *server, call *jsonrpc2.Call, handle func(context.Context, *outcome, *Params) (Result, error),
) {
	var params Params
	var about protocol.DocumentLinkParams // it holds the document, and nothing else
	if protocol.Unmarshal(call.Params(), &params) != nil || protocol.Unmarshal(call.Params(), &about) != nil {
		s.out.reply(call.ID(), nil, jsonrpc2.ErrInvalidParams)
		return
	}
	doc := s.documents[pathOf(about.TextDocument.URI)]
	if doc == nil {
		s.out.reply(call.ID(), nil, nil)
		return
	}
	now, known := doc.snapshot, doc.outcome
	ctx, cancel := context.WithCancel(ctx)
	s.requests[call.ID()] = cancel
	s.work.Go(func() {
		defer cancel()
		result, err := guarded(func() (Result, error) {
			if known == nil || known.snapshot != now {
				known = now.check(ctx, known)
			}
			return handle(ctx, known, &params)
		})
		if ctx.Err() != nil {
			err = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "cancelled")
		} else if err != nil {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, report.Plain(err.Error()))
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.requests, call.ID())
		s.out.reply(call.ID(), result, err)
	})
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, ok := s.requests[id]; ok {
		cancel()
	}
	return nil
}
