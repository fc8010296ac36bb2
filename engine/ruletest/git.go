package ruletest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Git runs commands in a folder, and returns what the last one printed. Each is split at spaces, and has
// no leading "git". The author and the time are fixed, so the same commands always give the same commit ids.
func Git(t T, folder string, commands ...string) (out string) {
	t.Helper()
	for _, line := range commands {
		var err error
		out, err = git(folder, firstCommitTime(), strings.Fields(line)...)
		if err != nil {
			t.Fatalf("%v", err)
		}
	}
	return out
}

func firstCommitTime() time.Time { return time.Date(2026, 3, 10, 8, 30, 0, 0, time.UTC) }

// git runs one command, without the user's settings.
func git(folder string, now time.Time, args ...string) (string, error) {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	env = append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	// A throwaway repository needs no upkeep, for which each commit would start a second process.
	env = append(env, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=maintenance.auto", "GIT_CONFIG_VALUE_0=false")
	for _, who := range [...]string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, who+"_NAME=test", who+"_EMAIL=test@example.com", who+"_DATE="+now.Format(time.RFC3339))
	}
	command := exec.Command("git", args...)
	command.Dir, command.Env = folder, env
	out, err := command.CombinedOutput()
	out = bytes.TrimSpace(out)
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, out)
	}
	return string(out), nil
}
