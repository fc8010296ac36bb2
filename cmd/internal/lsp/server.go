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

type server struct {
	options Options
	out     *outbox
	// session ends the checks when the editor has left.
	session context.Context
	work    sync.WaitGroup

	// mutex guards what follows, and the documents.
	mutex  sync.Mutex
	phase  phase
	client abilities
	// roots holds the editor's workspace folders.
	roots   []string
	folders map[string]*folder
	// documents is keyed by path, as one file has several URIs.
	documents map[string]*document
	// shown is what the editor was last sent for each path.
	shown    map[string]publication
	requests map[jsonrpc2.ID]context.CancelFunc
}

// Serve answers an editor until it sends exit, its stream ends, or the context is done.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	session, end := context.WithCancel(ctx)
	s := &server{
		options: options, out: newOutbox(out), session: session,
		folders:   map[string]*folder{},
		documents: map[string]*document{},
		shown:     map[string]publication{},
		requests:  map[jsonrpc2.ID]context.CancelFunc{},
	}
	defer s.out.close()
	defer s.work.Wait()
	defer end()

	frames := readFrames(session, in)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next := <-frames:
			if errors.Is(next.err, io.EOF) {
				return nil
			}
			if next.err != nil {
				return fmt.Errorf("cannot read from the editor: %w", next.err)
			}
			if left, err := s.take(ctx, next.body); left {
				return err
			}
		}
	}
}

// take handles one message, and reports whether it was the last.
func (s *server) take(ctx context.Context, body []byte) (left bool, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		s.out.reply(jsonrpc2.ID{}, nil, err)
		return false, nil
	}
	switch message := message.(type) {
	case *jsonrpc2.Call:
		s.call(ctx, message)
	case *jsonrpc2.Notification:
		if message.Method() == protocol.MethodExit {
			return true, s.exit()
		}
		if err := s.notice(message.Method(), message.Params()); err != nil {
			s.log(fmt.Errorf("%s was ignored: %w", message.Method(), err))
		}
	}
	return false, nil
}

func (s *server) notice(method string, params []byte) error {
	if s.phase != running {
		return nil
	}
	switch method {
	case protocol.MethodInitialized:
		return s.watchSettings()
	case protocol.MethodCancelRequest:
		return with(params, s.cancelRequest)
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
	s.out.notify("", protocol.MethodWindowLogMessage, params)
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
