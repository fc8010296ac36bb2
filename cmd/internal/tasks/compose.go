package tasks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/github"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

const tasksHeading = "Incomplete tasks"

// entry is a handover's text in the making.
type entry struct {
	page
	// todo holds the things to do, the most pressing first.
	todo []string
}

func (e *entry) section(heading string) { e.WriteString("\n### " + heading + "\n\n") }

func (s *Session) compose(ctx context.Context, options HandoverOptions, open, all store.Tasks) *page {
	e := &entry{}
	e.linef("## Handover")
	if slices.Contains(options.Include, tasksPart) {
		e.addTasks(open, all)
	}
	if slices.Contains(options.Include, contextPart) {
		e.addContext(options.Context)
	}
	if slices.Contains(options.Include, gitPart) {
		e.section("Git state")
		if err := e.addGit(s.WorkDir); err != nil {
			e.linef("- Not known for the working folder: %v", err)
		}
	}
	if slices.Contains(options.Include, prPart) {
		var named links
		for _, task := range open {
			links := s.linksOf(ctx, task)
			named.own = append(named.own, links.own...)
			named.foreign = append(named.foreign, links.foreign...)
		}
		e.addPullRequests(ctx, s.GitHub, named)
	}
	if len(e.todo) >= 2 {
		e.section("Priority")
		for i, thing := range e.todo {
			e.linef("%d. %s", i+1, thing)
		}
	}
	return &e.page
}

func (e *entry) addTasks(open, all store.Tasks) {
	e.section(tasksHeading)
	if len(open) == 0 {
		e.linef("None.")
	}
	for _, task := range open {
		if task.Fault != "" {
			e.linef("- [ ] %s (unreadable)", title(task))
			e.linef("  - Next: mend %s.json: %s", task.ID, task.Fault)
			continue
		}
		e.linef("- [ ] %s (%s)", title(task), task.Status)
		if task.Owner != "" {
			e.linef("  - Owner: %s", task.Owner)
		}
		if blockers := all.Blockers(task); len(blockers) > 0 {
			e.linef("  - Blocked by: #%s", strings.Join(blockers, ", #"))
		}
		for _, step := range nextSteps(task) {
			e.linef("  - Next: %s", step)
		}
	}
	for _, task := range byPriority(open) {
		e.todo = append(e.todo, title(task))
	}
}

// subjectOfItem takes off the id and status that addTasks puts around a subject.
func subjectOfItem(item string) string {
	if id, rest, _ := strings.Cut(item, " "); strings.TrimRight(id, "0123456789") == "#" {
		item = rest
	}
	return strings.TrimSuffix(strings.TrimSuffix(item, " (pending)"), " (in_progress)")
}

// byPriority puts started work first, then goes by id, and never puts a task before its blockers.
func byPriority(open store.Tasks) (ordered []*store.Task) {
	placed := map[string]bool{}
	var place func(*store.Task)
	place = func(task *store.Task) {
		if task == nil || placed[task.ID] {
			return
		}
		placed[task.ID] = true
		for _, id := range task.BlockedBy {
			place(open.Find(id))
		}
		ordered = append(ordered, task)
	}
	for _, task := range open {
		if task.Is(store.InProgress) {
			place(task)
		}
	}
	for _, task := range open {
		place(task)
	}
	return ordered
}

func (e *entry) addContext(text string) {
	e.section("Context")
	// A private key spans lines, so it must be starred out before the text is split.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(secret.Redact(strings.TrimPrefix(text, "\uFEFF")))
	lines := strings.Split(cmp.Or(strings.TrimSpace(text), "None was given."), "\n")
	if fence := fenceFor(lines); fence != "" {
		lines = slices.Concat([]string{fence}, lines, []string{fence})
	}
	for _, line := range lines {
		e.linef("%s", line)
	}
}

// fenceFor returns a fence for text that could pass for the handover's own structure, or swallow it. Other text needs none.
func fenceFor(lines []string) (fence string) {
	for _, line := range lines {
		line = strings.TrimSpace(line)
		opensBlock := line != "" && strings.ContainsAny(line[:1], "#`~<=")
		if opensBlock || strings.HasPrefix(line, "**Handover Source") {
			backticks := len(line) - len(strings.TrimLeft(line, "`"))
			fence = strings.Repeat("`", max(len(fence), len("```"), backticks+1))
		}
	}
	return fence
}

func (e *entry) addGit(dir string) error {
	const shownCommits, shownFiles = 5, 20
	repository, err := openRepository(dir)
	if err != nil {
		return err
	}
	defer repository.Close()
	branch, branchErr := repository.Branch()
	changed, err := repository.Uncommitted()
	if err := errors.Join(branchErr, err); err != nil {
		return err
	}
	e.linef("- Branch: %s", cmp.Or(branch, "none (detached HEAD)"))
	if len(changed) == 0 {
		e.linef("- Uncommitted changes: none")
	} else {
		e.linef("- Uncommitted changes:")
		e.todo = append(e.todo, "Review the uncommitted changes")
	}
	for _, name := range changed[:min(len(changed), shownFiles)] {
		e.linef("  - `%s`", name)
	}
	if more := len(changed) - shownFiles; more > 0 {
		e.linef("  - and %d more", more)
	}
	if repository.Head() == "" {
		return nil
	}
	commits, err := repository.Recent(repository.Head(), shownCommits)
	e.linef("- Recent commits:")
	for _, commit := range commits {
		e.linef("  - %.7s %s", commit.ID, commit.Subject)
	}
	return err
}

func (e *entry) addPullRequests(ctx context.Context, client *github.Client, named links) {
	e.section("Pull request state")
	start, shown := e.Len(), map[int]bool{0: true}
	if !client.Offline() {
		if pr, err := client.OfBranch(ctx); err != nil {
			e.linef("- Not known for this branch: %v", err)
		} else {
			shown[pr.Number] = true
			e.linef("- PR #%d, of this branch, is %s: %s (%s)", pr.Number, pr.State, pr.Title, pr.URL)
			e.addOpenBoxes(pr.Body)
			if pr.State == github.Open {
				e.todo = append(e.todo, fmt.Sprintf("Follow up on PR #%d", pr.Number))
			}
		}
	}
	for _, number := range named.own {
		if shown[number] {
			continue
		}
		shown[number] = true
		e.addPullRequest(ctx, client, number)
	}
	for i, reference := range named.foreign {
		if !slices.Contains(named.foreign[:i], reference) {
			e.linef("- The state of PR #%d of %s is unknown", reference.Number, reference.Repository)
		}
	}
	if e.Len() == start {
		e.linef("No incomplete task names a pull request.")
	}
}

func (e *entry) addPullRequest(ctx context.Context, client *github.Client, number int) {
	state, err := client.State(ctx, number)
	if err != nil {
		e.linef("- The state of PR #%d is unknown: %v", number, err)
		return
	}
	e.linef("- PR #%d is %s", number, state)
	if state != github.Open {
		return
	}
	body, err := client.Body(ctx, number)
	if err != nil {
		e.linef("  - Its open boxes are unknown: %v", err)
	}
	e.addOpenBoxes(body)
}

// addOpenBoxes lists the unticked checkboxes of a pull request's description.
func (e *entry) addOpenBoxes(body string) {
	root := tree.Parse("body.md", []byte(secret.Redact(body))).Root
	if root == nil {
		return
	}
	for node := range root.All() {
		if node.Box == tree.Unchecked {
			e.linef("  - [ ] %s", oneLine(node.Statement()))
		}
	}
}
