package repo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"
)

// process is one long-lived git command that answers any number of questions. It starts with the first.
type process struct {
	git       *git
	args, env []string

	mutex     sync.Mutex
	command   *exec.Cmd
	stop      context.CancelFunc
	in        io.Writer
	out       *bufio.Reader
	complaint *capped
	err       error
}

func (g *git) process(args ...string) *process { return &process{git: g, args: args} }

func (p *process) start() error {
	ctx, stop := context.WithCancel(p.git.context)
	p.command, p.stop, p.complaint = p.git.command(ctx, p.args...), stop, &capped{limit: shortAnswer}
	p.command.Stderr, p.command.Env = p.complaint, append(p.command.Env, p.env...)
	in, inErr := p.command.StdinPipe()
	out, outErr := p.command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	p.in, p.out = in, bufio.NewReaderSize(out, 64<<10)
	return p.command.Start()
}

// ask sends a question, and lets read take the answer. After a failure every question fails,
// unless git only stopped at an object that a partial clone lacks: then the next question starts it again.
func (p *process) ask(question string, read func(*bufio.Reader) error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.err != nil {
		return p.err
	}
	err := p.exchange(question, read)
	if err == nil {
		return nil
	}
	p.end()
	err = p.git.failure(p.args[0], p.complaint.text.String(), err)
	if !errors.Is(err, errNotFetched) || question == "" {
		p.err = err
	}
	return err
}

func (p *process) exchange(question string, read func(*bufio.Reader) error) error {
	if p.command == nil {
		if err := p.start(); err != nil {
			return err
		}
	}
	watchdog := time.AfterFunc(timeLimit, p.stop)
	// Git answers while it reads, so a long question would fill both pipes. A failed write shows as a failed read.
	if question != "" {
		go func(in io.Writer) { _, _ = io.WriteString(in, question) }(p.in)
	}
	err := read(p.out)
	if !watchdog.Stop() {
		return fmt.Errorf("no answer in %s", timeLimit)
	}
	return err
}

func (p *process) end() {
	if p.command != nil {
		p.stop()
		_ = p.command.Wait() // it was killed, which is no news
		p.command = nil
	}
}

func (p *process) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.end()
	p.err = errors.New("the repository is closed")
}

// readFields reads so many fields, each of which ends in a zero byte.
func readFields(out *bufio.Reader, count int) ([]string, error) {
	fields := make([]string, count)
	for i := range fields {
		field, err := out.ReadString(0)
		if err != nil {
			return nil, errOddOutput
		}
		fields[i] = field[:len(field)-1]
	}
	return fields, nil
}
