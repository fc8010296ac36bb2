// Package lsp is the language server.
//
// One goroutine takes the messages in order, and only notes what they change. Checks and requests
// run beside it, each on a snapshot of its document, and what is stale when it ends is not shown.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

const name = "handofflint"

// ErrNoShutdown says that the editor sent exit before shutdown, for which the protocol demands exit code 1.
var ErrNoShutdown = errors.New("exit came before shutdown")

// Options says what to check with.
type Options struct {
	Rules []*engine.Rule
	// Engine is completed with a workspace for each folder.
	Engine  engine.Options
	Version string
}

// exitTimeout is how long the last answers get, as the editor may have stopped reading.
const exitTimeout = 2 * time.Second

type server struct {
	options Options
	stream  stream
	conn    jsonrpc2.Conn
	// requests answers them, and takes their cancellations.
	requests jsonrpc2.Handler
	// session ends the checks when the editor has left.
	session context.Context
	// work holds the checks, and all that is still to be written.
	work sync.WaitGroup
	// publishing keeps the diagnostics in order. It is taken before mutex.
	publishing sync.Mutex

	// Only the handling of messages touches these.
	phase  phase
	client capabilities
	// mutex guards what follows, and the documents.
	mutex sync.Mutex
	// roots holds the editor's workspace folders.
	roots   []string
	folders map[string]*folder
	// documents is keyed by path, as one file has several URIs.
	documents map[string]*document
	// shown is what the editor was last sent for each path.
	shown map[string]publication
	// stamps counts the openings and saves.
	stamps int
}

// Serve answers an editor until it sends exit, its stream ends, or the context is done.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	// The connection outlasts the session, for the last answers.
	connected, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer disconnect()
	session, end := context.WithCancelCause(ctx)
	s := &server{
		options: options, stream: newStream(in, out, end), session: session,
		folders:   map[string]*folder{},
		documents: map[string]*document{},
		shown:     map[string]publication{},
	}
	s.requests = protocol.CancelHandler(s.request)
	s.conn = jsonrpc2.NewConn(s.stream, jsonrpc2.WithCodec(codec{}))
	s.conn.Go(connected, s.handle)

	<-session.Done()
	s.finishWork()
	if cause := context.Cause(session); !errors.Is(cause, io.EOF) && !errors.Is(cause, io.ErrUnexpectedEOF) {
		return cause
	}
	return s.conn.Err()
}

// admit counts a message as work until it is handled and answered, which ends its context. It admits none after the session.
func (s *server) admit(ctx context.Context) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.session.Err() != nil {
		return false
	}
	handled := ctx.Done()
	s.work.Go(func() { <-handled })
	return true
}

func (s *server) finishWork() {
	finished := make(chan struct{})
	s.mutex.Lock() // a message that is just being admitted must count
	go func() {
		s.work.Wait()
		close(finished)
	}()
	s.mutex.Unlock()
	select {
	case <-finished:
	case <-time.After(exitTimeout):
	}
}

// handle is given the messages one by one.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	switch {
	case !s.admit(ctx):
		<-ctx.Done() // no more is read
		return nil, nil
	case !request.IsCall():
		if err := s.notification(ctx, request); err != nil {
			s.log(fmt.Errorf("%s was ignored: %w", request.Method(), err))
		}
		return nil, nil
	case s.phase != waiting:
		return s.requests(ctx, request)
	case request.Method() == protocol.MethodInitialize:
		return s.initialize(request.Params())
	}
	return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
}

func (s *server) notification(ctx context.Context, request *jsonrpc2.Request) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	method, params := request.Method(), request.Params()
	if method == protocol.MethodExit {
		s.exit()
		return nil
	}
	if s.phase != running {
		return nil
	}
	switch method {
	case protocol.MethodInitialized:
		return s.watchSettings()
	case protocol.MethodCancelRequest:
		_, err := s.requests(ctx, request)
		return err
	case protocol.MethodTextDocumentDidOpen:
		return s.open(params)
	case protocol.MethodTextDocumentDidChange:
		return with(params, s.change)
	case protocol.MethodTextDocumentDidSave:
		return with(params, s.save)
	case protocol.MethodTextDocumentDidClose:
		return with(params, s.close)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return with(params, s.changeRoots)
	case protocol.MethodWorkspaceDidChangeWatchedFiles, protocol.MethodWorkspaceDidChangeConfiguration:
		s.reviewOthers(nil, true)
	}
	return nil
}

// with decodes a notification's parameters for its handler.
func with[Params any](data []byte, handle func(*Params) error) error {
	var params Params
	if err := protocol.Unmarshal(data, &params); err != nil {
		return err
	}
	return handle(&params)
}

// log writes to the editor's log of the server.
func (s *server) log(err error) {
	params := &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: report.Plain(err.Error())}
	s.work.Go(func() { s.notify(protocol.MethodWindowLogMessage, params) })
}

// notify waits until the editor reads. One that is busy writing must not block the server's reading, so call it in the background.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params) // a failure closes the stream, which ends the session
}

// guarded turns a panic, say in a team's own dialect, into an error.
func guarded[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// pathOf returns the file that a URI names, or nothing for one such as untitled:1.
func pathOf(address uri.URI) string {
	if !address.IsFile() {
		return ""
	}
	return filepath.Clean(address.FsPath())
}
