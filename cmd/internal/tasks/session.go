// Package tasks does the work behind `handofflint tasks`: it lists, syncs, runs and hands over a task list.
package tasks

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/github"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/report"
)

// Session is what the commands work with.
type Session struct {
	// Program is the name that starts a warning.
	Program string
	List    *store.List
	GitHub  *github.Client
	// WorkDir lies in the repository that the tasks are about.
	WorkDir  string
	Out, Err io.Writer
	// Answers is the user's terminal. It is nil without one, and then nothing is asked.
	Answers *bufio.Reader

	// home is the repository that pull request numbers belong to, once git has been asked.
	home *string
}

// plainf formats one line. Nearly every line holds outside text, so all are made safe here.
func plainf(format string, args ...any) string {
	return report.Plain(fmt.Sprintf(format, args...)) + "\n"
}

// page collects lines, to be written at once.
type page struct{ strings.Builder }

func (p *page) linef(format string, args ...any) { p.WriteString(plainf(format, args...)) }

func (s *Session) print(p *page) error {
	_, err := io.WriteString(s.Out, p.String())
	return err
}

func (s *Session) sayf(format string, args ...any) { fmt.Fprint(s.Out, plainf(format, args...)) }

func (s *Session) warnf(format string, args ...any) {
	fmt.Fprint(s.Err, plainf(s.Program+": "+format, args...))
}

// ask returns the line that the user types. It is empty at the end of input, on an interrupt, and without a terminal.
func (s *Session) ask(ctx context.Context, question string) string {
	if s.Answers == nil || ctx.Err() != nil {
		return ""
	}
	fmt.Fprint(s.Err, report.Plain(question), " ")
	typed := make(chan string, 1)
	go func() {
		line, _ := s.Answers.ReadString('\n') // the end of input is no answer
		typed <- line
	}()
	var line string
	select {
	case line = <-typed:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(line, "\n") {
		fmt.Fprintln(s.Err)
	}
	return strings.TrimSpace(line)
}

// confirm takes anything but a yes for a no.
func (s *Session) confirm(ctx context.Context, question string) bool {
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(s.ask(ctx, question+" [y/N]")))
}

func title(task *store.Task) string { return strings.TrimSpace("#" + task.ID + " " + task.Subject) }
