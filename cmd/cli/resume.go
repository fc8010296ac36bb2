package cli

import (
	"errors"
	"os"
	"slices"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/cmd/internal/resume"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

const exitCritical exitCode = 3

type resumeCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Handoffs, folders with one open handoff (default: .), or - for standard input."`
	Claim bool     `help:"Take the work if it is clean: use up a packet's token, or stamp a record as resumed."`
	JSON  bool     `help:"Print JSON."`

	Time    timeFlags   `embed:""`
	Rules   ruleFlags   `embed:""`
	Exclude []string    `help:"Leave files out of a search." placeholder:"GLOB" sep:"none"`
	Input   inputFlags  `embed:""`
	Config  configFlags `embed:""`
}

func (c *resumeCommand) Run(a *app) error {
	now := time.Now()
	options := c.Config.options(a)
	c.Input.apply(a, &options)
	options.AsOf, options.Exclude = &now, c.Exclude
	if err := errors.Join(c.Rules.apply(&options), c.Time.apply(&options)); err != nil {
		return err
	}
	if len(c.Paths) == 0 {
		c.Paths = []string{"."}
	}
	verdicts, err := c.assess(a, options)
	if err != nil {
		return err
	}
	var unclaimed error
	if c.Claim {
		unclaimed = c.claim(a, options, verdicts)
	}
	if err := c.print(a, verdicts, *options.AsOf); err != nil {
		return err
	}
	worst := resume.Worst(verdicts)
	switch {
	case worst == resume.Clean:
		return unclaimed
	case unclaimed != nil:
		a.complain(unclaimed)
	}
	if worst == resume.Critical {
		return exitCritical
	}
	return exitFindings
}

func (c *resumeCommand) usesClock() bool { return c.Time.AsOf == nil || *c.Time.AsOf == "now" }

// assess gives a verdict on each file, and on the one open handoff of each folder.
func (c *resumeCommand) assess(a *app, options engine.Options) (verdicts []*resume.Verdict, err error) {
	var files, folders []string
	for _, path := range c.Paths {
		if info, err := os.Stat(path); path != "-" && err == nil && info.IsDir() {
			folders = append(folders, path)
		} else {
			files = append(files, path)
		}
	}
	if len(files) > 0 {
		if verdicts, err = resume.Assess(a.rules, options, files...); err != nil {
			return nil, err
		}
	}
	chooser := resume.Chooser{Out: a.stderr}
	if !c.JSON && isTerminal(a.stdin) && isTerminal(a.stderr) {
		chooser.In = a.stdin
	}
	for _, folder := range folders {
		found, err := resume.Assess(a.rules, options, folder)
		if err != nil {
			return nil, err
		}
		chosen, err := chooser.Choose(folder, found)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(verdicts, func(v *resume.Verdict) bool { return v.File == chosen.File }) {
			verdicts = append(verdicts, chosen)
		}
	}
	return verdicts, nil
}

// claim takes the work of each clean verdict. Whoever loses a race gets the verdict that a latecomer would.
func (c *resumeCommand) claim(a *app, options engine.Options, verdicts []*resume.Verdict) error {
	linter, err := c.Config.vettingLinter(a)
	if err != nil {
		return err
	}
	keeper := records.Keeper{Linter: linter, Now: *options.AsOf, FromClock: c.usesClock()}
	var failures []error
	for i, verdict := range verdicts {
		if verdict.Classification != resume.Clean {
			continue
		}
		err := keeper.Claim(verdict.Document())
		if verdict.Claimed = err == nil; errors.Is(err, records.ErrClaimed) && !slices.Contains(c.Paths, "-") {
			if again, _ := resume.Assess(a.rules, options, verdict.File); len(again) == 1 && again[0].Classification != resume.Clean {
				verdicts[i], err = again[0], nil
			}
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (c *resumeCommand) print(a *app, verdicts []*resume.Verdict, asOf time.Time) error {
	if !c.JSON {
		return resume.WriteText(a.stdout, verdicts, asOf, c.usesClock())
	}
	return report.EncodeJSON(a.stdout, struct {
		Classification resume.Classification `json:"classification"`
		AsOf           string                `json:"as_of"`
		Handoffs       []*resume.Verdict     `json:"handoffs"`
	}{resume.Worst(verdicts), asOf.Format(time.RFC3339), verdicts})
}
