package hook

import (
	"os/exec"
	"testing"
)

// withColleague leaves a faulty handoff on the branch "theirs", committed in this working tree before the session.
func withColleague(t *testing.T) (*project, Event) {
	p, me := newProject(t), Event{Session: "s"}
	p.git("checkout -qb theirs")
	p.write("handoffs/theirs.md", broken)
	p.write("src/send.go", "package theirs\n")
	p.git("add -A", "commit -qm theirs", "checkout -q -")
	p.send("SessionStart", me)
	return p, me
}

func TestAnAgentDoesNotAnswerForWhatGitBrought(t *testing.T) {
	for _, command := range []string{
		"checkout -q theirs", "merge -q --no-ff -m merge theirs", "merge -q --no-ff --no-commit theirs", "rebase -q theirs",
		"pull -q --rebase . theirs", "cherry-pick theirs", "reset -q --hard theirs", "checkout theirs -- handoffs",
	} {
		t.Run(command, func(t *testing.T) {
			p, me := withColleague(t)
			p.git(command)
			p.wantBlamed(me)
			p.write("handoffs/theirs.md", broken+"\nA shell added this.\n")
			p.wantBlamed(me, "handoffs/theirs.md")
		})
	}
}

func TestAnAgentsOwnCommitSurvivesARebase(t *testing.T) {
	p, me := withColleague(t)
	p.write("handoffs/mine.md", broken)
	p.git("add -A", "commit -qm mine", "rebase -q theirs", "branch pushed")
	p.wantBlamed(me, "handoffs/mine.md")
}

func TestEndingAConflictDoesNotAdoptTheOtherSide(t *testing.T) {
	p, me := withColleague(t)
	p.write("src/send.go", "package mine\n")
	p.git("commit -qam mine")
	merge := exec.CommandContext(t.Context(), "git", "-c", "user.name=t", "-c", "user.email=t@example.com", "merge", "theirs")
	merge.Dir = p.root
	if merge.Run() == nil {
		t.Fatal("the merge had no conflict")
	}
	p.wantBlamed(me)
	p.git("commit -qam merged")
	p.wantBlamed(me)
}

func TestWithoutAReflogACommitIsTheAgents(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.git("config core.logAllRefUpdates false")
	p.send("SessionStart", me)
	p.write("HANDOFF.md", broken)
	p.git("add -A", "commit -qm mine", "reflog expire --expire=all --all")
	p.wantBlamed(me, "HANDOFF.md")
}
