package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"handofflint": func() { Main() }})
}

// TestScripts runs the real command line on each script in testdata/scripts.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/scripts",
		Setup: func(env *testscript.Env) error {
			examples, err := filepath.Abs("../../examples")
			env.Setenv("EXAMPLES", examples)
			env.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			for _, who := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Setenv(who+"_NAME", "test")
				env.Setenv(who+"_EMAIL", "test@example.com")
				env.Setenv(who+"_DATE", "2026-03-10T08:30:00Z")
			}
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs handofflint and wants an exact exit code: exits 2 --no-such-flag.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := script.Exec("handofflint", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// runApp runs the command line inside the test's process.
func runApp(stdin string, args ...string) (code int, stdout, stderr string) {
	var out, complaints strings.Builder
	code = Run(context.Background(), args, Options{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &complaints})
	return code, out.String(), complaints.String()
}
