package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestLocalPath(t *testing.T) {
	ruletest.Run(t, localPath, markdown(
		"See `«/Users/someone/notes.md»` and /home/someone/b, then «/tmp/out.log».\n", "Open «C:\\Users\\someone\\a.txt» now\n",
		"See https://a.example/home/x, src/tmp/a.go, ~/.gitconfig and ~5/day.\n",
	)...)
}
