package report

import (
	"bufio"
	"errors"

	"github.com/handofflint/handofflint/engine"
)

func writeMarkdown(*bufio.Writer, *engine.Report, Options) error { return errors.ErrUnsupported }
