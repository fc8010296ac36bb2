// Package github learns about pull requests from the gh program, or from a file in its format.
package github

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// State is a pull request's state, in lower case.
type State string

// The states.
const (
	Open   State = "open"
	Closed State = "closed"
	Merged State = "merged"
)

// PullRequest holds the fields that gh was asked for.
type PullRequest struct {
	Number           int
	State            State
	Title, URL, Body string
}

func (p PullRequest) state() State { return State(strings.ToLower(string(p.State))) }

// Client asks gh about the repository of the working folder. The zero value is ready for use.
type Client struct {
	// TimeLimit bounds each call; 10 seconds if left out.
	TimeLimit time.Duration

	file    string
	listed  bool
	states  map[int]State
	unknown map[int]error
	// bodies holds the descriptions that the file gave.
	bodies map[int]string
	// stuck is set once gh has hung, so that it costs one wait, not one for each task.
	stuck, listFailure error
}

// FromFile returns a client that takes states from what `gh pr list --json number,state` once printed.
func FromFile(path string) (*Client, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the pull requests: %w", err)
	}
	var list []PullRequest
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &list)
	if err == nil && slices.ContainsFunc(list, func(pr PullRequest) bool { return pr.Number == 0 || pr.State == "" }) {
		err = errors.New("an entry lacks one of the two")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a JSON array of {number, state}: %w", path, err)
	}
	c := &Client{file: path, bodies: map[int]string{}}
	for _, pr := range list {
		c.bodies[pr.Number] = pr.Body
	}
	c.remember(list)
	return c, nil
}

// Offline reports whether the states come from a file.
func (c *Client) Offline() bool { return c.file != "" }

func (c *Client) remember(list []PullRequest) {
	c.listed, c.states, c.unknown = true, map[int]State{}, map[int]error{}
	for _, pr := range list {
		c.states[pr.Number] = pr.state()
	}
}

// State returns a pull request's state, or why it is not known.
func (c *Client) State(ctx context.Context, number int) (State, error) {
	if !c.listed {
		var list []PullRequest
		list, c.listFailure = ask[[]PullRequest](ctx, c, "list", "--state", "all", "--json", "number,state", "--limit", "100")
		c.remember(list)
	}
	if c.listFailure != nil {
		return "", c.listFailure
	}
	if state, ok := c.states[number]; ok {
		return state, c.unknown[number]
	}
	if c.Offline() {
		return "", fmt.Errorf("it is not listed in %s", c.file)
	}
	older, err := ask[PullRequest](ctx, c, "view", strconv.Itoa(number), "--json", "number,state")
	if err == nil && older.Number != number {
		err = errors.New("gh answered about another one")
	}
	c.states[number] = older.state()
	if err != nil {
		c.unknown[number] = fmt.Errorf("it is not listed, and %w", err)
	}
	return c.states[number], c.unknown[number]
}

// OfBranch returns the pull request of the branch that is checked out.
func (c *Client) OfBranch(ctx context.Context) (PullRequest, error) {
	pr, err := ask[PullRequest](ctx, c, "view", "--json", "number,state,title,url,body")
	pr.State = pr.state()
	return pr, err
}

// Body returns a pull request's description. From a file it is empty, unless the file has it.
func (c *Client) Body(ctx context.Context, number int) (string, error) {
	if c.Offline() {
		return c.bodies[number], nil
	}
	return c.currentBody(ctx, number)
}

func (c *Client) currentBody(ctx context.Context, number int) (string, error) {
	pr, err := ask[PullRequest](ctx, c, "view", strconv.Itoa(number), "--json", "body")
	return pr.Body, err
}

// ask runs a subcommand of `gh pr` that prints JSON.
func ask[T PullRequest | []PullRequest](ctx context.Context, c *Client, args ...string) (answer T, err error) {
	out, err := c.run(ctx, "", args...)
	if err == nil && json.Unmarshal(out, &answer) != nil {
		err = fmt.Errorf("gh pr %s did not print the JSON that was asked for", args[0])
	}
	return answer, err
}

func (c *Client) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	if c.stuck != nil {
		return nil, c.stuck
	}
	limit := cmp.Or(c.TimeLimit, 10*time.Second)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command := exec.CommandContext(ctx, "gh", append([]string{"pr"}, args...)...)
	// The user's own settings could otherwise colour the JSON.
	command.Env = append(os.Environ(), "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_FORCE_TTY=", "CLICOLOR_FORCE=0")
	var complaint strings.Builder
	command.Stdin, command.Stderr, command.WaitDelay = strings.NewReader(input), &complaint, 500*time.Millisecond
	out, err := command.Output()
	switch {
	case err == nil:
		return out, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("gh is not installed, or not on the PATH")
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		c.stuck = fmt.Errorf("gh timed out after %s", limit)
		return nil, c.stuck
	case strings.Contains(complaint.String(), "Projects (classic)"):
		// An older gh asks for a part of the API that GitHub has shut down.
		return nil, fmt.Errorf("gh pr %s needs gh 2.82.1 or later, and GitHub refused this older one; upgrade gh", args[0])
	}
	reason, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n")
	return nil, fmt.Errorf("gh pr %s failed: %s", args[0], cmp.Or(reason, err.Error()))
}
