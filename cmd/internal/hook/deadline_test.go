package hook

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
)

// stallOn adds a rule that never returns from some files. The deadline passes just then, and at no other time.
func (p *project) stallOn(stalls func(*engine.Pass) bool) {
	// With one worker, the files before a stalled one are finished and those after it are not begun.
	workers := runtime.GOMAXPROCS(1)
	p.Cleanup(func() { runtime.GOMAXPROCS(workers) })
	stalled := make(chan struct{})
	p.hook.Rules = append(p.hook.Rules, &engine.Rule{Code: "test_stall", Summary: "Stalls", Check: func(pass *engine.Pass) {
		if stalls(pass) {
			stalled <- struct{}{}
			<-p.Context().Done()
		}
	}})
	p.expireWhen(func(ctx context.Context) {
		select {
		case <-stalled:
		case <-ctx.Done():
		}
	})
}

func (p *project) expireWhen(wait func(context.Context)) {
	p.hook.deadlines = func(time.Duration) (context.Context, context.CancelFunc) {
		ctx, cancel := context.WithCancel(p.Context())
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			wait(ctx)
			cancel()
		}()
		return ctx, func() {
			cancel()
			<-ended
		}
	}
}

func wantText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from %q", want, got)
		}
	}
}

func TestALateHookKeepsWhatItFoundAndNamesTheRest(t *testing.T) {
	p, me := newProject(t), Event{Session: "s"}
	p.send("SessionStart", me)
	for _, name := range []string{"a", "b", "c"} {
		p.write("handoffs/"+name+".md", broken)
	}
	p.stallOn(func(pass *engine.Pass) bool { return pass.Document.Path == "handoffs/b.md" })
	for _, who := range []Event{me, {Session: "without a note"}} {
		answer := p.send("Stop", who)
		wantText(t, answer.Objection, "handoffs/a.md:2:")
		wantText(t, answer.ForUser, "Left unchecked: 2 files, handoffs/b.md, handoffs/c.md.")
	}
	for _, answer := range []Answer{p.edit(me, "handoffs/b.md", sound), p.send("SessionStart", me)} {
		if answer.Objection != "" || answer.ForModel == "" {
			t.Fatalf("got %+v", answer)
		}
		wantText(t, answer.ForModel, "ran out of time", "unchecked")
		wantText(t, answer.ForUser, "ran out of time", "unchecked")
	}
}

func TestWhenGitHangsThePlainCheckStillBlocks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for git is a shell script")
	}
	p, me := newProject(t), Event{Session: "s"}
	p.send("SessionStart", me)
	p.write("HANDOFF.md", "---\nnext: \"fix the retry loop\n---\n"+untrue)
	bin := t.TempDir()
	// Two processes start side by side. If both left a mark, the second could end the plain check too.
	const hanging = "#!/bin/sh\ncase \"$*\" in *rev-parse*) : >\"$0.asked\" ;; esac\nexec sleep 600\n"
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte(hanging), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	p.expireWhen(func(ctx context.Context) {
		for ctx.Err() == nil && os.Remove(filepath.Join(bin, "git.asked")) != nil {
			time.Sleep(time.Millisecond)
		}
	})
	answer := p.send("Stop", me)
	wantText(t, answer.Objection, "HANDOFF.md:2:")
	wantText(t, answer.ForUser, "claims left unchecked: 1 file, HANDOFF.md.")
	wantText(t, p.send("Stop", Event{Session: "without a note"}).ForUser, "Left unchecked: 1 file, HANDOFF.md.")
}
