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

// prompt is a handover's text in the making.
type prompt struct {
	page
	// todo holds the things to do, the most pressing first.
	todo []string
}

func (p *prompt) section(heading string) { p.WriteString("\n### " + heading + "\n\n") }

func (s *Session) compose(ctx context.Context, options HandoverOptions, open, all store.Tasks) *page {
	p := &prompt{}
	p.linef("## Handover")
	if slices.Contains(options.Include, tasksPart) {
		p.addTasks(open, all)
	}
	if slices.Contains(options.Include, contextPart) {
		p.addContext(options.Context)
	}
	if slices.Contains(options.Include, gitPart) {
		p.section("Git state")
		if err := p.addGit(s.WorkDir); err != nil {
			p.linef("- Not known for the working folder: %v", err)
		}
	}
	if slices.Contains(options.Include, prPart) {
		var named links
		for _, task := range open {
			links := s.linksOf(ctx, task)
			named.own = append(named.own, links.own...)
			named.foreign = append(named.foreign, links.foreign...)
		}
		p.addPullRequests(ctx, s.GitHub, named)
	}
	if len(p.todo) >= 2 {
		p.section("Priority")
		for i, thing := range p.todo {
			p.linef("%d. %s", i+1, thing)
		}
	}
	return &p.page
}

func (p *prompt) addTasks(open, all store.Tasks) {
	p.section(tasksHeading)
	if len(open) == 0 {
		p.linef("None.")
	}
	for _, task := range open {
		if task.Fault != "" {
			p.linef("- [ ] %s (unreadable)", title(task))
			p.linef("  - Next: mend %s.json: %s", task.ID, task.Fault)
			continue
		}
		p.linef("- [ ] %s (%s)", title(task), task.Status)
		if task.Owner != "" {
			p.linef("  - Owner: %s", task.Owner)
		}
		if blockers := all.Blockers(task); len(blockers) > 0 {
			p.linef("  - Blocked by: #%s", strings.Join(blockers, ", #"))
		}
		for _, step := range nextSteps(task) {
			p.linef("  - Next: %s", step)
		}
	}
	for _, task := range byPriority(open) {
		p.todo = append(p.todo, title(task))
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

func (p *prompt) addContext(text string) {
	p.section("Context")
	// A private key spans lines, so it must be starred out before the text is split.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(secret.Redact(strings.TrimPrefix(text, "\uFEFF")))
	lines := strings.Split(cmp.Or(strings.TrimSpace(text), "None was given."), "\n")
	if fence := fenceFor(lines); fence != "" {
		lines = slices.Concat([]string{fence}, lines, []string{fence})
	}
	for _, line := range lines {
		p.linef("%s", line)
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

func (p *prompt) addGit(dir string) error {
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
	p.linef("- Branch: %s", cmp.Or(branch, "none (detached HEAD)"))
	if len(changed) == 0 {
		p.linef("- Uncommitted changes: none")
	} else {
		p.linef("- Uncommitted changes:")
		p.todo = append(p.todo, "Review the uncommitted changes")
	}
	for _, name := range changed[:min(len(changed), shownFiles)] {
		p.linef("  - `%s`", name)
	}
	if more := len(changed) - shownFiles; more > 0 {
		p.linef("  - and %d more", more)
	}
	if repository.Head() == "" {
		return nil
	}
	commits, err := repository.Recent(repository.Head(), shownCommits)
	p.linef("- Recent commits:")
	for _, commit := range commits {
		p.linef("  - %.7s %s", commit.ID, commit.Subject)
	}
	return err
}

func (p *prompt) addPullRequests(ctx context.Context, client *github.Client, named links) {
	p.section("Pull request state")
	start, shown := p.Len(), map[int]bool{0: true}
	if !client.Offline() {
		if pr, err := client.OfBranch(ctx); err != nil {
			p.linef("- Not known for this branch: %v", err)
		} else {
			shown[pr.Number] = true
			p.linef("- PR #%d, of this branch, is %s: %s (%s)", pr.Number, pr.State, pr.Title, pr.URL)
			p.addOpenBoxes(pr.Body)
			if pr.State == github.Open {
				p.todo = append(p.todo, fmt.Sprintf("Follow up on PR #%d", pr.Number))
			}
		}
	}
	for _, number := range named.own {
		if shown[number] {
			continue
		}
		shown[number] = true
		p.addPullRequest(ctx, client, number)
	}
	for i, reference := range named.foreign {
		if !slices.Contains(named.foreign[:i], reference) {
			p.linef("- The state of PR #%d of %s is unknown", reference.Number, reference.Repository)
		}
	}
	if p.Len() == start {
		p.linef("No incomplete task names a pull request.")
	}
}

func (p *prompt) addPullRequest(ctx context.Context, client *github.Client, number int) {
	state, err := client.State(ctx, number)
	if err != nil {
		p.linef("- The state of PR #%d is unknown: %v", number, err)
		return
	}
	p.linef("- PR #%d is %s", number, state)
	if state != github.Open {
		return
	}
	body, err := client.Body(ctx, number)
	if err != nil {
		p.linef("  - Its open boxes are unknown: %v", err)
	}
	p.addOpenBoxes(body)
}

// addOpenBoxes lists the unticked checkboxes of a pull request's description.
func (p *prompt) addOpenBoxes(body string) {
	root := tree.Parse("body.md", []byte(secret.Redact(body))).Root
	if root == nil {
		return
	}
	for node := range root.All() {
		if node.Box == tree.Unchecked {
			p.linef("  - [ ] %s", oneLine(node.Statement()))
		}
	}
}
