package engine_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// wrapGit puts a git on the PATH that runs some shell lines, and then the real one, which they know as $git.
func wrapGit(t *testing.T, lines string) {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\ngit=%q\n%s\nexec \"$git\" \"$@\"\n", git, lines)
	if err := os.WriteFile(filepath.Join(folder, "git"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// revised returns a repository whose sound handoff has been committed twice, with one more commit after it.
func revised(t *testing.T) string {
	t.Helper()
	folder := project(t)
	text := "Branch: main\n\nStarted in commit " + ruletest.Git(t, folder, "rev-parse HEAD") + ". See `out/a.go`.\n\nNext: review `src/a.go:1`"
	for _, file := range []engine.File{{Name: "HANDOFF.md", Text: text}, {Name: "HANDOFF.md", Text: text + " again"}, {Name: "NOTICE"}} {
		ruletest.Write(t, folder, file)
		ruletest.Git(t, folder, "add .", "commit -m more")
	}
	return folder
}

// wantOnlyUnverifiable verifies a folder, and wants nothing but notes of what was not checked, one of them with the reason.
func wantOnlyUnverifiable(t *testing.T, folder, reason string) {
	t.Helper()
	findings := slices.Collect(check(t, engine.Options{Verify: true}, folder).Findings())
	isOther := func(f engine.Finding) bool { return f.Code != "unverifiable" || f.Severity != engine.Note }
	explains := func(f engine.Finding) bool { return strings.Contains(f.Message, reason) }
	if slices.ContainsFunc(findings, isOther) || !slices.ContainsFunc(findings, explains) {
		t.Errorf("want only unverifiable, saying %q; got %+v", reason, findings)
	}
}

func TestOddOutputFromAnyGitCommandIsUnverifiable(t *testing.T) {
	folder := revised(t)
	if codes := codesOf(check(t, engine.Options{Verify: true}, folder)); len(codes) > 0 {
		t.Fatalf("the real git gives %q", codes)
	}
	oddities := map[string]string{
		"a greeting":      "echo Welcome back",
		"no line end":     "printf '?'",
		"a negative size": "echo " + strings.Repeat("c", 40) + " blob -7",
		"a false size":    "echo " + strings.Repeat("c", 40) + " blob 9000000000000",
		"a complaint":     "echo 'fatal: out of memory' >&2; exit 128",
		"a crash":         "kill -KILL $$",
	}
	for _, command := range strings.Fields("rev-parse config status ls-files for-each-ref rev-list diff-tree cat-file") {
		for name, lines := range oddities {
			t.Run(command+" with "+name, func(t *testing.T) {
				wrapGit(t, fmt.Sprintf(`if [ "$3" = %s ]; then %s; exit; fi`, command, lines))
				wantOnlyUnverifiable(t, folder, "git ")
			})
		}
	}
	for name, lines := range map[string]string{"silence": "exit", "no end": "exec yes", "zero bytes": `printf '\0\0'; exit`} {
		t.Run(name, func(t *testing.T) {
			wrapGit(t, lines)
			wantOnlyUnverifiable(t, folder, "unexpected")
		})
	}
}

func TestAGitThatIgnoresOurSettingsIsRefused(t *testing.T) {
	folder := revised(t)
	wrapGit(t, "unset GIT_CONFIG_COUNT")
	calls := spyOnGit(t)
	wantOnlyUnverifiable(t, folder, "2.31")
	if started := strings.Join(calls(), ""); strings.Contains(started, " status ") {
		t.Errorf("git status runs filters:\n%s", started)
	}
}

func TestDubiousOwnershipComesWithGitsRemedy(t *testing.T) {
	folder := revised(t)
	wrapGit(t, "export GIT_TEST_ASSUME_DIFFERENT_OWNER=1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1")
	wantOnlyUnverifiable(t, folder, "git config --global --add safe.directory")
}

func TestPartialClonesFetchNothing(t *testing.T) {
	origin := revised(t)
	ruletest.Git(t, origin, "config uploadpack.allowFilter true")
	for _, filter := range []string{"blob:none", "tree:0"} {
		t.Run(filter, func(t *testing.T) {
			clone := t.TempDir()
			ruletest.Git(t, clone, "clone -q --filter="+filter+" file://"+origin+" .")
			before := ruletest.Git(t, clone, "count-objects -v")
			wantOnlyUnverifiable(t, clone, "partial clone")

			ruletest.Write(t, clone, engine.File{Name: "HANDOFF.md", Text: "Fixed in commit " + strings.Repeat("5e", 20) + ".\n\nNext: review `src/gone.go`"})
			codes := codesOf(check(t, engine.Options{Verify: true}, clone))
			if !slices.Equal(codes, []string{"unknown_commit", "missing_path"}) {
				t.Errorf("faults that need no history: got %q", codes)
			}
			if after := ruletest.Git(t, clone, "count-objects -v"); after != before {
				t.Errorf("objects before:\n%s\nafter:\n%s", before, after)
			}
		})
	}
}

func TestALostObjectIsUnverifiable(t *testing.T) {
	for _, object := range []string{"HEAD~2:HANDOFF.md", "HEAD~2^{tree}", "HEAD~2", "HEAD^{tree}", "HEAD"} {
		t.Run(object, func(t *testing.T) {
			folder := revised(t)
			id := ruletest.Git(t, folder, "rev-parse "+object)
			if err := os.Remove(filepath.Join(folder, ".git/objects", id[:2], id[2:])); err != nil {
				t.Fatal(err)
			}
			wantOnlyUnverifiable(t, folder, "git ")
		})
	}
}

func TestSHA256Ids(t *testing.T) {
	folder := t.TempDir()
	ruletest.Git(t, folder, "init -q -b main --object-format=sha256", "commit --allow-empty -m start")
	head := ruletest.Git(t, folder, "rev-parse HEAD")
	other := strings.Repeat("7c", 32)
	text := fmt.Sprintf("Began in commit %s. Fixed in commit %s. The file's SHA %s is new.\n\nNext: review the queue", head, other, other)
	ruletest.Write(t, folder, engine.File{Name: "HANDOFF.md", Text: text})
	if got := *check(t, engine.Options{Verify: true}, folder).Verified; got != (handoff.Tally{Held: 1, Failed: 1}) {
		t.Errorf("with SHA-256: got %+v", got)
	}
	if got := *check(t, engine.Options{Verify: true}, project(t, engine.File{Name: "HANDOFF.md", Text: text})).Verified; got != (handoff.Tally{}) {
		t.Errorf("with SHA-1: got %+v", got)
	}
}

func TestAFileInAModifyDeleteConflictIsThere(t *testing.T) {
	for _, branches := range [][2]string{{"main", "drop"}, {"drop", "main"}} {
		folder := project(t)
		ruletest.Git(t, folder, "switch -c drop", "rm src/a.go", "commit -m drop", "switch main")
		ruletest.Write(t, folder, engine.File{Name: "src/a.go", Text: "package b\n"})
		ruletest.Git(t, folder, "commit -am edit", "switch "+branches[0])
		merge := exec.Command("git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@example.com", "merge", branches[1])
		if out, _ := merge.CombinedOutput(); !strings.Contains(string(out), "modify/delete") {
			t.Fatalf("no conflict: %s", out)
		}
		ruletest.Write(t, folder, engine.File{Name: "HANDOFF.md", Text: "Next: review `src/a.go:1` and `a.go:2`"})
		if codes := codesOf(check(t, engine.Options{Verify: true}, folder)); !slices.Equal(codes, []string{"line_out_of_range"}) {
			t.Errorf("on %s: got %q", branches[0], codes)
		}
	}
}

func TestFilesNamedLikeRevisionsAndOptions(t *testing.T) {
	folder := project(t, engine.File{Name: "HEAD"}, engine.File{Name: "--all"}, engine.File{Name: "HANDOFF.md", Text: "Next: review `src/a.go`"})
	ruletest.Git(t, folder, "add .", "commit -m names")
	ruletest.Write(t, folder, engine.File{Name: ruletest.Git(t, folder, "rev-parse HEAD")})
	result := checkChanged(t, folder)
	if len(result.Files) != 1 || len(codesOf(result)) > 0 || result.Verified.Held != 1 {
		t.Errorf("got %+v", result.Files)
	}
}

func TestAShallowCloneMustHoldARoutedHandoffsWork(t *testing.T) {
	origin := project(t)
	work := ruletest.Git(t, origin, "rev-parse HEAD")
	ruletest.Git(t, origin, "commit --allow-empty -m later")
	text := "---\nnext_agent: auditor\nproducer: backend\nreason: Audit the queue\nscope_sha: \"" + work + "\"\n---\n\n# Handback\n"
	for depth, want := range map[string][]string{"1": {"unverifiable"}, "2": {"unverifiable"}, "3": nil} {
		clone := t.TempDir()
		ruletest.Git(t, clone, "clone -q --depth "+depth+" file://"+origin+" .")
		ruletest.Write(t, clone, engine.File{Name: "HANDOFF.md", Text: text})
		if codes := codesOf(check(t, engine.Options{Verify: true, Only: []string{"unverifiable"}}, clone)); !slices.Equal(codes, want) {
			t.Errorf("at depth %s: got %q, want %q", depth, codes, want)
		}
	}
}

func TestAScriptThatGitCannotAnswerIsUnverifiable(t *testing.T) {
	folder := revised(t)
	script := "needs = \"verify\"\n\ndef check(doc, ctx):\n    ctx.repository.recent(2)\n"
	ruletest.Write(t, folder, engine.File{Name: ".handofflint/rules/two_commits.star", Text: script})
	wrapGit(t, `if [ "$3" = diff-tree ]; then exit 128; fi`)
	findings := slices.Collect(check(t, engine.Options{Verify: true, FindConfig: true, Only: []string{"two_commits"}}, filepath.Join(folder, "HANDOFF.md")).Findings())
	if len(findings) != 1 || findings[0].Code != "unverifiable" || !strings.HasPrefix(findings[0].Message, "two_commits could not") {
		t.Errorf("got %+v", findings)
	}
}
