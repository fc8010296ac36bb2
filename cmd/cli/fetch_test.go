package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const (
	plainHandoff = "Next: replay Monday's export, and compare the totals\n"
	grumbler     = "def check(doc, ctx):\n    ctx.report(None, \"grumble\")\n"
)

// isolateCache gives the test a cache of its own, and returns the folder of the policies in it.
func isolateCache(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(cache, "handofflint", "policies")
}

// publish commits the files to a repository, and returns the entry of extends that pins its policy.yaml.
func publish(t *testing.T, folder string, files map[string]string) string {
	t.Helper()
	writeAll(t, folder, files)
	var said []byte
	for _, line := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm policy", "rev-parse HEAD"} {
		var err error
		if said, err = exec.Command("git", append([]string{"-C", folder}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", line, err, said)
		}
	}
	return fmt.Sprintf("{git: %q, rev: %q, file: policy.yaml}", "file://"+filepath.ToSlash(folder), strings.TrimSpace(string(said)))
}

func writeAll(t *testing.T, folder string, files map[string]string) {
	for name, text := range files {
		ruletest.Write(t, folder, engine.File{Name: name, Text: text})
	}
}

func inFolderWith(t *testing.T, files map[string]string) {
	folder := t.TempDir()
	writeAll(t, folder, files)
	t.Chdir(folder)
}

func wantRun(t *testing.T, code int, says string, args ...string) {
	t.Helper()
	got, stdout, stderr := runApp("", args...)
	if got != code || !strings.Contains(stdout+stderr, says) {
		t.Errorf("%v exits %d, want %d and %q in:\n%s%s", args, got, code, says, stdout, stderr)
	}
}

func TestFetchBringsAllThatACheckNeeds(t *testing.T) {
	isolateCache(t)
	org, team := t.TempDir(), t.TempDir()
	orgPin := publish(t, org, map[string]string{"policy.yaml": "locked: acme_grumble\n", ".handofflint/rules/acme_grumble.star": grumbler})
	teamPin := publish(t, team, map[string]string{"policy.yaml": "extends: more/base.yaml\nrecords: notes\n", "more/base.yaml": "extends: " + orgPin})
	publish(t, org, map[string]string{"policy.yaml": "this: comes after the pin\n"})
	inFolderWith(t, map[string]string{"north/.handofflint.yaml": "extends: " + teamPin, "north/HANDOFF.md": plainHandoff})

	wantRun(t, 2, "`config --fetch`")
	// A git hook's variables name the project's repository, which must stay untouched.
	t.Setenv("GIT_INDEX_FILE", filepath.Join(team, "index"))
	wantRun(t, 0, "Fetched file://"+filepath.ToSlash(org), "config", "--fetch")
	if _, err := os.Stat(filepath.Join(team, "index")); err == nil {
		t.Error("the fetch wrote the caller's index")
	}
	t.Setenv("PATH", "")
	wantRun(t, 1, "grumble")
	wantRun(t, 0, "Nothing to fetch", "config", "--fetch", "--config", "north/.handofflint.yaml")
	wantRun(t, 0, ":more/base.yaml", "config", "north")
}

func TestFetchSettlesForAServerThatServesOnlyBranches(t *testing.T) {
	isolateCache(t)
	org := t.TempDir()
	pinned := publish(t, org, map[string]string{"policy.yaml": "rules: {missing_owner: error}\n"})
	publish(t, org, map[string]string{"policy.yaml": "version: 1\n"})
	t.Setenv("GIT_CONFIG_PARAMETERS", "'protocol.version=0'")
	inFolderWith(t, map[string]string{".handofflint.yaml": "extends: " + pinned, "HANDOFF.md": plainHandoff})
	wantRun(t, 0, "Fetched", "config", "--fetch")
	wantRun(t, 1, "missing_owner")
}

func TestAFailedFetchLeavesNothingAndStopsNoOther(t *testing.T) {
	cache := isolateCache(t)
	org := t.TempDir()
	inFolderWith(t, map[string]string{
		"east/.handofflint.yaml":  fmt.Sprintf("extends: {git: %q, rev: %s}", org, strings.Repeat("a", 40)),
		"north/.handofflint.yaml": fmt.Sprintf("extends: {git: no-such-folder, rev: %s}", strings.Repeat("b", 40)),
		"south/.handofflint.yaml": "extends: " + publish(t, org, map[string]string{"policy.yaml": "version: 1\n"}),
	})
	wantRun(t, 2, "has no such commit", "config", "--fetch")
	wantRun(t, 2, "north/.handofflint.yaml:1:10: cannot extend", "config", "--fetch")
	wantRun(t, 0, "", "south")
	if kept, _ := os.ReadDir(cache); len(kept) != 1 {
		t.Errorf("the cache holds %v, want one commit", kept)
	}
}

func TestAPinnedPolicyStaysInItsCommit(t *testing.T) {
	isolateCache(t)
	outside := t.TempDir()
	ruletest.Write(t, outside, engine.File{Name: "base.yaml", Text: "version: 1\n"})
	for policy, says := range map[string]string{
		"extends: ../base.yaml":              "only files of its own repository",
		"extends: " + outside + "/base.yaml": "only files of its own repository",
		"scripts: " + outside:                "only files of its own repository",
		"extends: link/base.yaml":            "cannot extend",
		"{requires: 9000.1, future_key: 1}":  "requires handofflint 9000.1 or later",
	} {
		org := t.TempDir()
		if err := os.Symlink(outside, filepath.Join(org, "link")); err != nil {
			t.Skip(err)
		}
		inFolderWith(t, map[string]string{".handofflint.yaml": "extends: " + publish(t, org, map[string]string{"policy.yaml": policy})})
		runApp("", "config", "--fetch")
		wantRun(t, 2, says)
	}
}

func TestOddPinsAreRefusedBeforeGitStarts(t *testing.T) {
	isolateCache(t)
	t.Setenv("PATH", "")
	rev := "rev: " + strings.Repeat("c", 40)
	for entry, says := range map[string]string{
		"git: --upload-pack=true, " + rev:               "no address",
		`git: "a\nb", ` + rev:                           "no address",
		"git: 'ext::true', " + rev:                      "helper program",
		"git: 'odd://policy', " + rev:                   "helper program",
		"git: 'https://a:b@git.example/policy', " + rev: "credential",
		"git: policy, rev: main":                        "full commit id",
		"git: policy, rev: ccccccc":                     "full commit id",
		"git: policy, file: ../a.yaml, " + rev:          "inside that repository",
		"git: policy, file: /a.yaml, " + rev:            "inside that repository",
	} {
		inFolderWith(t, map[string]string{".handofflint.yaml": "extends: {" + entry + "}"})
		wantRun(t, 2, says, "config", "--fetch")
	}
}
