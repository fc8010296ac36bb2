package setup

import (
	"context"
	_ "embed"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// loop is also a section of the plugin's skill.
//
//go:embed loop.md
var loop string

// addLoop tells the agents that have no skill how to keep a handoff true.
func (p *planner) addLoop() {
	step := p.look(p.behindLink("AGENTS.md"))
	file := tree.Parse("AGENTS.md", step.old)
	text := strings.ReplaceAll(loop, standardProgram, p.name)
	switch {
	case strings.TrimSpace(string(step.old)) == "":
		step.new = []byte(text)
	case file.Fault != nil:
		p.refuse(fmt.Errorf("%s: %w", step.File, file.Fault))
	case !strings.Contains(file.Text, p.name+" tick"):
		step.new = withLines(file, "\n"+text)
	}
}

// behindLink follows a link that stays in the project, as that from AGENTS.md to CLAUDE.md often does.
func (p *planner) behindLink(file string) string {
	root, _ := filepath.EvalSymlinks(p.root)
	target, _ := filepath.EvalSymlinks(filepath.Join(root, file))
	if name, err := filepath.Rel(root, target); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return file
}

// addRecords declares a folder of records. Git keeps no empty folder, so this one gets a file.
func (p *planner) addRecords(configured *Step, folder string) {
	name, err := filepath.Rel(p.root, folder)
	if err != nil || !filepath.IsLocal(name) || name == "." {
		p.refuse(fmt.Errorf("--records must name a folder below %s", p.root))
		return
	}
	name = filepath.ToSlash(name)
	p.declareRecords(configured, name)
	step := p.create(name+"/.gitkeep", "")
	if repository, err := repo.Open(context.Background(), p.root, repo.Options{}); err == nil {
		defer repository.Close()
		if state, _ := repository.State(step.File); state == repo.Ignored {
			step.Advice = "Git ignores this file, so a clone will lack the folder. Commit it with `git add --force`."
		}
	}
}

func (p *planner) declareRecords(step *Step, name string) {
	data := step.old
	if step.new != nil {
		data = step.new
	}
	file := tree.Parse(step.File, data)
	if declared := file.Root.Get("records"); declared != nil {
		if path.Clean(declared.Text) != name {
			p.refuse(fmt.Errorf("%s already has records: %q; to move the records, change that line", step.File, declared.Text))
		}
		return
	}
	line := fmt.Sprintf("records: %q", name)
	step.new = withLines(file, line+"\n")
	if after := tree.Parse(step.File, step.new); file.Fault != nil || after.Fault != nil || after.Root.Get("records") == nil {
		p.refuse(fmt.Errorf("cannot add a line to %s; write %s there yourself, and run this again", step.File, line))
	}
}

// withLines adds text at the end of a file, in its encoding and with its line ends.
func withLines(file *tree.File, text string) []byte {
	if file.Text != "" && !strings.HasSuffix(file.Text, "\n") {
		text = "\n" + text
	}
	end := len(file.Text)
	return file.Apply(tree.Edit{Range: tree.Range{Start: end, End: end}, Text: text})
}
