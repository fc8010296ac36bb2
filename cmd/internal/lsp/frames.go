package lsp

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strconv"
	"strings"
)

// maxFrame is far above any handoff, as an editor also sends the files that are none.
const maxFrame = 256 << 20

type frame struct {
	body []byte
	err  error
}

// readFrames reads in the background, as nothing can interrupt a read of standard input.
func readFrames(ctx context.Context, in io.Reader) <-chan frame {
	frames := make(chan frame)
	go func() {
		reader := bufio.NewReader(in)
		for {
			body, err := readFrame(reader)
			select {
			case frames <- frame{body, err}:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return frames
}

// readFrame returns the next message's body. After a bad header the body before it runs into the
// next header's line. So, unlike the reader of jsonrpc2, this one takes the length anywhere in a line.
func readFrame(reader *bufio.Reader) ([]byte, error) {
	const header = "content-length:"
	length := 0
	for {
		line, err := reader.ReadString('\n')
		if err != nil {
			return nil, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if at := strings.LastIndex(line, header); at >= 0 {
			length, _ = strconv.Atoi(strings.TrimSpace(line[at+len(header):])) // a bad one is passed over
		}
		if line == "" && length > 0 && length <= maxFrame {
			var body bytes.Buffer
			_, err := io.CopyN(&body, reader, int64(length))
			return body.Bytes(), err
		}
	}
}
