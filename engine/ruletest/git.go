package ruletest

import (
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Git runs commands in a folder, and returns what the last one printed. Each is split at spaces, and has
// no leading "git". The author and the time are fixed, so the same commands always give the same commit ids.
func Git(t T, folder string, commands ...string) string {
	t.Helper()
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	env = append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	// A throwaway repository needs no upkeep, for which each commit would start a second process.
	env = append(env, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=maintenance.auto", "GIT_CONFIG_VALUE_0=false")
	for _, who := range [...]string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, who+"_NAME=test", who+"_EMAIL=test@example.com", who+"_DATE=2026-03-10T08:30:00Z")
	}
	var out []byte
	for _, line := range commands {
		command := exec.Command("git", strings.Fields(line)...)
		command.Dir, command.Env = folder, env
		var err error
		out, err = command.CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
	return strings.TrimSpace(string(out))
}
