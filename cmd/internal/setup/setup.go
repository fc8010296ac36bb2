// Package setup writes the files that make the check run by itself.
package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/cmd/internal/hook"
)

// standardProgram is the name of the program without a team's additions.
const standardProgram = "handofflint"

// Request says what to set up, beside the configuration.
type Request struct {
	// Clients says, by name, which agents get hooks.
	Clients                             map[string]bool
	AgentsMD, GitHub, GitLab, PreCommit bool
	// Records is the absolute folder of records, or empty.
	Records string
	// Source is the git URL of a clone to build from. Without one, the tool is expected on the PATH.
	Source string
	// Revision is the tag or commit of Source. Without one, its default branch is used.
	Revision string
}

// Step is what happens to one file.
type Step struct {
	// File is the path from the project's root, with "/".
	File string
	// Advice says what is left for the user to do, if anything.
	Advice string

	path     string
	exists   bool
	old, new []byte // new is nil for a file that stays as it is
}

// Plan works out every step before any is taken, so that a refusal leaves the project as it was.
func Plan(root, name string, request Request) ([]*Step, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	p := planner{root: root, name: name}
	configured := p.create(p.configurationName(), fmt.Sprintf(configuration, name))
	if request.Records != "" {
		p.addRecords(configured, request.Records)
	}
	var hooked *Step
	for _, client := range hook.Clients {
		if request.Clients[client.Name] {
			hooked = p.addHooks(&client)
		}
	}
	if request.AgentsMD {
		p.addLoop()
	} else if hooked != nil && hooked.new != nil {
		hooked.Advice = strings.TrimSpace(hooked.Advice + "\nTo teach agents to keep a handoff true, run `" + name + " init --agents-md`.")
	}
	if request.GitHub {
		p.addJob(".github/workflows/handofflint.yml", request, func(r Request) string { return r.workflow(name) })
	}
	if request.GitLab {
		p.addGitLab(request)
	}
	if request.PreCommit {
		p.addPreCommit(request)
	}
	return p.steps, p.err
}

// configurationName returns the name that the project already uses, or else the usual one.
func (p *planner) configurationName() string {
	if _, err := os.Lstat(filepath.Join(p.root, ".handofflint.yml")); err == nil {
		return ".handofflint.yml"
	}
	return ".handofflint.yaml"
}

// addJob writes a CI job. One that init wrote without a source, and that nobody has touched, is given the source.
func (p *planner) addJob(file string, request Request, text func(Request) string) *Step {
	step := p.create(file, text(request))
	sourceless := text(Request{})
	switch {
	case request.Source != "" && string(step.old) == sourceless:
		step.new = []byte(text(request))
	case request.Source != "" && step.exists && !step.lacks(p.name) && (step.lacks(request.Source) || step.lacks(request.Revision)):
		step.Advice = "This job builds another source or revision. Edit it, or delete it and run this command again.\n"
	case string(step.new) == sourceless:
		step.Advice = fmt.Sprintf("This job does not install %s, so it fails unless the runner has it on its PATH.\n"+
			"To have the job build it, run this command again with --source URL, the git URL of your clone of %[1]s.\n", p.name)
	}
	return step
}

func (p *planner) addGitLab(request Request) {
	const job = ".gitlab/handofflint.yml"
	pipeline := p.addJob(".gitlab-ci.yml", request, func(r Request) string { return r.gitLabJob(p.name, stageAlone) })
	unnamed := pipeline.lacks(p.name)
	if unnamed || bytes.Contains(pipeline.old, []byte(job)) {
		step := p.addJob(job, request, func(r Request) string { return r.gitLabJob(p.name, stageJoined) })
		if unnamed {
			step.Advice += "Add this to .gitlab-ci.yml:\ninclude:\n  - local: " + job
		}
	}
}

func (p *planner) addPreCommit(request Request) {
	step := p.look(".pre-commit-config.yaml")
	if step.exists && !step.lacks(p.name) {
		return
	}
	var revision string
	if request.Source != "" {
		var err error
		revision, step.Advice, err = request.pinnedRevision(p.root)
		p.err = errors.Join(p.err, err)
	}
	entry := request.preCommitEntry(p.name, revision)
	if step.exists {
		step.Advice += "Add this under repos:\n" + entry
		return
	}
	step.new = []byte("repos:\n" + entry)
	step.Advice += "Run `pre-commit install` to turn it on."
}

type planner struct {
	root  string
	name  string
	steps []*Step
	err   error
}

func (p *planner) refuse(err error) {
	p.err = errors.Join(p.err, fmt.Errorf("%w; nothing was written", err))
}

// look adds a step that keeps the file.
func (p *planner) look(file string) *Step {
	step := &Step{File: file, path: filepath.Join(p.root, filepath.FromSlash(file))}
	if err := step.readOld(); err != nil {
		p.refuse(fmt.Errorf("cannot read %s: %w", file, err))
	}
	p.steps = append(p.steps, step)
	return step
}

// readOld notes whether the step's file exists, and what it holds. A missing file is no error, but a dangling link is.
func (s *Step) readOld() error {
	_, err := os.Lstat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	s.exists = true
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	s.old, err = os.ReadFile(s.path)
	return err
}

func (p *planner) create(file, content string) *Step {
	step := p.look(file)
	if !step.exists {
		step.new = []byte(content)
	}
	return step
}

func (s *Step) lacks(name string) bool { return s.exists && !bytes.Contains(s.old, []byte(name)) }

// Take takes the step, and says in a word what it did.
func (s *Step) Take() (string, error) {
	switch {
	case s.new == nil:
		return "kept", nil
	case s.exists:
		return "updated", atomicfile.Replace(s.path, s.old, s.new)
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o777); err != nil {
		return "", err
	}
	return "created", atomicfile.Create(s.path, s.new)
}
