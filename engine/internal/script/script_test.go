package script

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// TestTheManualNamesEveryAttribute also shows when a new field of the model has reached scripts.
func TestTheManualNamesEveryAttribute(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/writing-rules.md")
	if err != nil {
		t.Fatal(err)
	}
	c := &call{Input: Input{File: tree.Parse("a.md", []byte("text")), Handoff: &handoff.Handoff{}}}
	var names []string
	for _, value := range []starlark.HasAttrs{c.document(), c.context(), node{}, predeclared()["re"].(*object)} {
		names = append(names, value.AttrNames()...)
	}
	var collect func(reflect.Type)
	collect = func(t reflect.Type) {
		switch {
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
			collect(t.Elem())
		case t.Kind() == reflect.Struct && t != reflect.TypeFor[tree.Node]():
			for name, index := range fieldsOf(t) {
				names = append(names, name)
				collect(t.FieldByIndex(index).Type)
			}
		}
	}
	collect(reflect.TypeFor[handoff.Handoff]())
	collect(reflect.TypeFor[handoff.Citation]())
	collect(reflect.TypeFor[repo.Commit]())
	for _, name := range names {
		if !regexp.MustCompile("[`.]" + name + "[`(]").Match(manual) {
			t.Errorf("scripts can read %s, but docs/writing-rules.md does not say so", name)
		}
	}
}

func TestCodeThatCannotBeInterruptedIsLeftBehind(t *testing.T) {
	release, name := make(chan bool), "slow.star"
	defer close(release)
	_, err := supervise(nil, syntax.MakePosition(&name, 4, 1), func(*starlark.Thread) (bool, error) { return <-release, nil })
	if _, stopped := errors.AsType[*limitError](err); !stopped || !strings.HasPrefix(err.Error(), "slow.star:4:1: ") {
		t.Errorf("got %v", err)
	}
}
