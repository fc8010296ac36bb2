package report

import (
	"bufio"
	"errors"

	"github.com/handofflint/handofflint/engine"
)

func writeGitLab(*bufio.Writer, *engine.Report, Options) error { return errors.ErrUnsupported }
