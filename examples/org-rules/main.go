// Command org-rules is handofflint with one organisation's rules, dialect and format compiled in.
package main

import (
	"context"
	"os"

	"github.com/handofflint/handofflint/cmd/cli"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/report"
)

func options() cli.Options {
	return cli.Options{
		Rules:    []*engine.Rule{blockerTicket, secureLinks},
		Dialects: []*dialect.Dialect{shiftLog},
		Formats:  []*report.Format{tally},
	}
}

func main() { os.Exit(cli.Run(context.Background(), os.Args[1:], options())) }
