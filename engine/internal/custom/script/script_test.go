package script

import (
	"errors"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func TestCodeThatCannotBeInterruptedIsLeftBehind(t *testing.T) {
	release, name := make(chan bool), "slow.star"
	defer close(release)
	_, err := supervise(t.Context(), nil, syntax.MakePosition(&name, 4, 1), func(*starlark.Thread) (bool, error) { return <-release, nil })
	if _, stopped := errors.AsType[*limitError](err); !stopped || !strings.HasPrefix(err.Error(), "slow.star:4:1: ") {
		t.Errorf("got %v", err)
	}
}
