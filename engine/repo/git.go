package repo

import (
	"bufio"
	"bytes"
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

// git starts the git program so that it only reads, and runs nothing that the repository configures.
type git struct {
	root     string
	settings []string // pairs of key and value

	mutex    sync.Mutex
	sessions []*session
}

func (g *git) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "--work-tree=" + g.root}, args...)...)
	command.Dir, command.WaitDelay = g.root, time.Second
	// A caller's variables, such as a hook's GIT_DIR, would point git at another repository.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG_") && !strings.HasPrefix(variable, "GIT_EXEC_PATH=")
	})
	env = append(env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	settings := append([]string{"core.fsmonitor", "false", "core.hooksPath", os.DevNull, "submodule.recurse", "false"}, g.settings...)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for pair := range slices.Chunk(settings, 2) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, pair[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, pair[1]))
		count++
	}
	command.Env = slices.Concat(env, []string{"GIT_CONFIG_COUNT=" + strconv.Itoa(count)})
	return command
}

// errNo is git's exit code 1 without a message, with which it answers "no" or "none".
var errNo = errors.New("git found nothing")

func (g *git) run(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	command := g.command(ctx, args...)
	var out, complaint strings.Builder
	command.Stdout, command.Stderr = &out, &complaint
	err := command.Run()
	switch {
	case err == nil:
		return out.String(), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("git %s took more than %s", args[0], timeLimit)
	case command.ProcessState != nil && command.ProcessState.ExitCode() == 1 && complaint.Len() == 0:
		return "", errNo
	}
	return "", failure(args[0], complaint.String(), err)
}

func failure(name, complaint string, err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("git is not installed, or not on the PATH")
	}
	if reason, _, _ := strings.Cut(strings.TrimSpace(complaint), "\n"); reason != "" {
		return fmt.Errorf("git %s failed: %s", name, strings.TrimPrefix(reason, "fatal: "))
	}
	return fmt.Errorf("git %s failed: %w", name, err)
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
	complaint bytes.Buffer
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
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	command := s.git.command(ctx, s.args...)
	command.Stderr = &s.complaint
	if s.in, err = command.StdinPipe(); err != nil {
		return err
	}
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		s.command, s.out = command, bufio.NewReaderSize(out, 64<<10)
	}
	return err
}

// ask sends a question, and lets read take the answer. After one failure, every question fails.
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
		if question != "" {
			// Git answers while it reads, so a long question would fill both pipes. A failed write shows as a failed read.
			go func() { _, _ = io.WriteString(s.in, question) }()
		}
		if err = read(s.out); !watchdog.Stop() {
			err = fmt.Errorf("no answer in %s", timeLimit)
		}
	}
	if err != nil {
		s.end()
		s.err = failure(s.args[0], s.complaint.String(), err)
	}
	return s.err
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

func readField(out *bufio.Reader, delimiter byte) (string, error) {
	field, err := out.ReadString(delimiter)
	return strings.TrimSuffix(field, string(delimiter)), err
}

func fields(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
