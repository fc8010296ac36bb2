package script

import (
	"errors"
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/handofflint/handofflint/engine/internal/config"
)

// errorAt is for a mistake that keeps a script from loading.
func errorAt(at syntax.Position, format string, args ...any) error {
	return &config.Mistake{File: at.Filename(), Line: int(at.Line), Column: int(at.Col), Message: fmt.Sprintf(format, args...)}
}

// compileError gives Starlark's own errors the type that the others have.
func compileError(err error) error {
	if mistake, ok := errors.AsType[syntax.Error](err); ok {
		return errorAt(mistake.Pos, "%s", mistake.Msg)
	}
	if mistakes, ok := errors.AsType[resolve.ErrorList](err); ok {
		return errorAt(mistakes[0].Pos, "%s", mistakes[0].Msg)
	}
	return err
}
