package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// stream keeps read errors from the connection, which would take a malformed message for the end, and drop the answers under way.
type stream struct {
	jsonrpc2.Stream
	// end ends the session. The cause is io.EOF if nothing went wrong.
	end context.CancelCauseFunc
}

func newStream(in io.Reader, out io.Writer, end context.CancelCauseFunc) stream {
	pipes := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	return stream{jsonrpc2.NewHeaderStream(pipes), end}
}

// Read returns the next sound message, and answers the malformed ones before it.
func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		// A stray line is passed over. After two, there is no telling where a message starts.
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			message, size, err = s.Stream.Read(ctx)
		}
		if err == nil {
			return message, size, nil
		}
		if _, isMalformed := errors.AsType[*jsonrpc2.Error](err); isMalformed {
			_, err = s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err))
		}
		if err != nil {
			s.end(fmt.Errorf("cannot read from the editor: %w", err))
			<-ctx.Done()
			return nil, 0, err
		}
	}
}

// Close is called by a connection that has failed.
func (s stream) Close() error {
	s.end(io.EOF)
	return nil
}

// codec encodes the protocol's union types, which the connection's own codec cannot.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
