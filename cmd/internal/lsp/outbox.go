package lsp

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// outbox writes in the background, so that an editor that is busy writing cannot block the server's reading.
type outbox struct {
	mutex   sync.Mutex
	changed *sync.Cond
	queue   []letter
	closed  bool
	drained chan struct{}
}

type letter struct {
	// topic, if set, lets a newer letter replace one that is still waiting.
	topic   string
	message jsonrpc2.Message
}

func newOutbox(out io.Writer) *outbox {
	o := &outbox{drained: make(chan struct{})}
	o.changed = sync.NewCond(&o.mutex)
	go func() {
		defer close(o.drained)
		for message := o.next(); message != nil; message = o.next() {
			body := jsonrpc2.AppendMessage(nil, message)
			// A write fails when the editor has gone, which the end of its stream also says.
			fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
		}
	}()
	return o
}

// next waits for a message. It returns nil once the outbox is closed and empty.
func (o *outbox) next() jsonrpc2.Message {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for len(o.queue) == 0 {
		if o.closed {
			return nil
		}
		o.changed.Wait()
	}
	first := o.queue[0]
	o.queue = slices.Delete(o.queue, 0, 1)
	return first.message
}

func (o *outbox) send(topic string, message jsonrpc2.Message) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if topic != "" {
		o.queue = slices.DeleteFunc(o.queue, func(waiting letter) bool { return waiting.topic == topic })
	}
	o.queue = append(o.queue, letter{topic, message})
	o.changed.Signal()
}

func (o *outbox) notify(topic, method string, params any) {
	data, _ := protocol.Marshal(params) // the protocol's own types always encode
	o.send(topic, jsonrpc2.NewNotification(method, data))
}

func (o *outbox) reply(id jsonrpc2.ID, result any, failure error) {
	data, err := protocol.Marshal(result)
	if failure != nil {
		err = failure
	}
	o.send("", jsonrpc2.NewResponse(id, data, err))
}

// close waits for the last letters, but not for an editor that has stopped reading.
func (o *outbox) close() {
	o.mutex.Lock()
	o.closed = true
	o.changed.Signal()
	o.mutex.Unlock()
	select {
	case <-o.drained:
	case <-time.After(2 * time.Second):
	}
}
