package repo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// timeLimit bounds each question to git.
const timeLimit = 60 * time.Second

// The most bytes that git may print: about the repository's settings or one path, and in a list of files or refs.
const (
	shortAnswer = 1 << 20
	longAnswer  = 1 << 29
)

// probeKey is a setting that git reports back only if it takes settings from the environment, as 2.31 and later do.
const probeKey = "handofflint.probe"

// git starts the git program so that it only reads, and runs nothing that the repository configures.
type git struct {
	context  context.Context
	root     string
	settings []string // pairs of key and value
	index    string   // the index file, if not the usual one
	partial  bool     // the clone may lack trees and blobs

	mutex    sync.Mutex
	sessions []*session
}

func (g *git) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "--work-tree=" + g.root}, args...)...)
	command.Dir, command.WaitDelay = g.root, time.Second
	env := append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
		"GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	if g.index != "" {
		env = append(env, "GIT_INDEX_FILE="+g.index)
	}
	// An older git would take "false" for the name of an fsmonitor program. Every version takes an empty value for none.
	settings := []string{probeKey, "true", "core.fsmonitor", "", "core.hooksPath", os.DevNull, "submodule.recurse", "false"}
	settings = append(settings, g.settings...)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for pair := range slices.Chunk(settings, 2) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, pair[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, pair[1]))
		count++
	}
	command.Env = slices.Concat(env, []string{"GIT_CONFIG_COUNT=" + strconv.Itoa(count)})
	return command
}

// run returns what a command prints, which may be at most limit bytes.
func (g *git) run(limit int, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(g.context, timeLimit)
	defer cancel()
	command := g.command(ctx, args...)
	out, complaint := &capped{limit: limit}, &capped{limit: shortAnswer}
	command.Stdout, command.Stderr = out, complaint
	err := command.Run()
	switch {
	case out.overflowed:
		return "", errOddOutput
	case err == nil:
		return out.text.String(), nil
	case g.context.Err() != nil:
		return "", g.context.Err()
	case ctx.Err() != nil:
		return "", unanswered(fmt.Sprintf("git %s took more than %s", args[0], timeLimit))
	case command.ProcessState != nil && command.ProcessState.ExitCode() == 1 && complaint.text.Len() == 0:
		return "", errNo
	}
	return "", g.failure(args[0], complaint.text.String(), err)
}

// list runs a command that ends each of its entries with a zero byte.
func (g *git) list(args ...string) ([]string, error) {
	out, err := g.run(longAnswer, args...)
	if err != nil {
		return nil, err
	}
	return fields(out)
}

// session is one long-lived git process that answers any number of questions. It starts with the first.
type session struct {
	git  *git
	args []string

	mutex     sync.Mutex
	command   *exec.Cmd
	stop      context.CancelFunc
	in        io.Writer
	out       *bufio.Reader
	complaint *capped
	err       error
}

func (g *git) session(args ...string) *session {
	s := &session{git: g, args: args}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.sessions = append(g.sessions, s)
	return s
}

func (s *session) start() (err error) {
	ctx, stop := context.WithCancel(s.git.context)
	s.stop = stop
	command := s.git.command(ctx, s.args...)
	s.complaint = &capped{limit: shortAnswer}
	command.Stderr = s.complaint
	s.in, err = command.StdinPipe()
	if err != nil {
		return err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	s.command, s.out = command, bufio.NewReaderSize(out, 64<<10)
	return nil
}

// ask sends a question, and lets read take the answer. After a failure every question fails,
// unless git only stopped at an object that a partial clone lacks: then the next question starts it again.
func (s *session) ask(question string, read func(*bufio.Reader) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return s.err
	}
	var err error
	if s.command == nil {
		err = s.start()
	}
	if err == nil {
		watchdog := time.AfterFunc(timeLimit, s.stop)
		s.send(question)
		err = read(s.out)
		if !watchdog.Stop() {
			err = fmt.Errorf("no answer in %s", timeLimit)
		}
	}
	if err == nil {
		return nil
	}
	s.end()
	err = s.git.failure(s.args[0], s.complaint.text.String(), err)
	if errors.Is(err, errNotFetched) && question != "" {
		s.command = nil
	} else {
		s.err = err
	}
	return err
}

// send does not report a failed write, which shows as a failed read.
func (s *session) send(question string) {
	const fitsAnyPipe = 512
	in := s.in
	write := func() { _, _ = io.WriteString(in, question) }
	// Git answers while it reads, so a long question would fill both pipes.
	if len(question) > fitsAnyPipe {
		go write()
	} else if question != "" {
		write()
	}
}

func (s *session) end() {
	if s.stop != nil {
		s.stop()
	}
	if s.command != nil && s.command.ProcessState == nil {
		_ = s.command.Wait() // it was killed, which is no news
	}
}

func (g *git) close() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, s := range g.sessions {
		s.mutex.Lock()
		s.end()
		s.err = errors.New("the repository is closed")
		s.mutex.Unlock()
	}
}

// readField reads up to a delimiter. At the end of the output it returns io.EOF, unless a field was cut short.
func readField(out *bufio.Reader, delimiter byte) (string, error) {
	var field []byte
	for len(field) <= shortAnswer {
		part, err := out.ReadSlice(delimiter)
		if err == nil && field == nil {
			return string(part[:len(part)-1]), nil
		}
		field = append(field, part...)
		switch {
		case err == nil:
			return string(field[:len(field)-1]), nil
		case errors.Is(err, io.EOF) && len(field) > 0:
			return "", io.ErrUnexpectedEOF
		case !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
	return "", errOddOutput
}

func fields(output string) ([]string, error) {
	if output == "" {
		return nil, nil
	}
	output, ended := strings.CutSuffix(output, "\x00")
	if !ended {
		return nil, errOddOutput
	}
	return strings.Split(output, "\x00"), nil
}

// redirectsGit reports a caller's variable, such as a hook's GIT_DIR, that could point git at another repository.
func redirectsGit(variable string) bool {
	isKept := strings.HasPrefix(variable, "GIT_CONFIG_") || strings.HasPrefix(variable, "GIT_EXEC_PATH=")
	return strings.HasPrefix(variable, "GIT_") && !isKept
}
