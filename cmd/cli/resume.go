package cli

import (
	"errors"
	"slices"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/report/briefing"
)

const exitCritical exitCode = 3

type resumeCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Handoffs, folders with one open handoff (default: .), a record's reference or topic, or - for standard input."`
	Claim bool     `help:"Take the work if it is clean: use up a packet's token, or stamp a record as resumed."`
	JSON  bool     `help:"Print JSON."`

	Time    timeFlags    `embed:""`
	Rules   ruleFlags    `embed:""`
	Exclude []string     `help:"Leave files out of a search." placeholder:"GLOB" sep:"none"`
	Old     baselineFlag `embed:""`
	Input   inputFlags   `embed:""`
	Config  configFlags  `embed:""`
}

func (a *app) receiver(options engine.Options) resume.Receiver {
	return resume.Receiver{Program: a.name, Rules: a.rules, Options: options}
}

func (c *resumeCommand) Run(a *app) error {
	now := time.Now()
	options := c.Config.options(a)
	options.AsOf, options.Dialect, options.Baseline = &now, handoff.Dialect(c.Input.Dialect), c.Old.Baseline
	if err := errors.Join(c.Rules.apply(&options), c.Time.apply(&options)); err != nil {
		return err
	}
	if err := c.findRecords(a); err != nil {
		return err
	}
	request, err := c.Input.request(a, c.Paths)
	if err != nil {
		return err
	}
	request.Exclude = c.Exclude
	breaker := tieBreaker{out: a.stderr}
	if !c.JSON && isTerminal(a.stdin) && isTerminal(a.stderr) {
		breaker.in = a.stdin
	}
	result, err := a.receiver(options).Pick(a.ctx, request, breaker.ask)
	if err != nil {
		return err
	}
	var unclaimed error
	if c.Claim {
		unclaimed = c.claim(a, options, result.Handoffs)
		result.Classification = resume.Worst(result.Handoffs)
	}
	if err := c.print(a, result); err != nil {
		return err
	}
	worst := result.Classification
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

// findRecords puts its record's path in the place of each reference or topic.
func (c *resumeCommand) findRecords(a *app) error {
	for i, word := range c.Paths {
		if exists(word) || word == "-" {
			continue
		}
		keeper, err := recordFlags{Config: c.Config}.keeper(a)
		if err != nil {
			return err
		}
		c.Paths[i], err = findRecord(keeper, word)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *resumeCommand) usesClock() bool { return c.Time.AsOf == nil || *c.Time.AsOf == "now" }

// claim takes the work of each clean verdict. Whoever loses a race gets the verdict that a latecomer would.
func (c *resumeCommand) claim(a *app, options engine.Options, verdicts []*resume.Verdict) error {
	linter, err := c.Config.vettingLinter(a)
	if err != nil {
		return err
	}
	keeper := records.Keeper{Context: a.ctx, Linter: linter, Now: *options.AsOf, FromClock: c.usesClock()}
	var failures []error
	for i, verdict := range verdicts {
		if verdict.Classification != resume.Clean {
			continue
		}
		err := keeper.Claim(verdict.Document())
		verdict.Claimed = err == nil
		if record := verdict.Document().Handoff.Record; verdict.Claimed && record != nil && record.Resumed.Valid {
			verdict.AlreadyClaimed = record.Resumed.Text
		}
		lostRace := errors.Is(err, records.ErrClaimed)
		if lostRace && !slices.Contains(c.Paths, "-") {
			again, _ := a.receiver(options).Assess(a.ctx, engine.Request{Paths: []string{verdict.File}}) // without it, the error stands
			if len(again) == 1 && again[0].Classification != resume.Clean {
				verdicts[i], err = again[0], nil
			}
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (c *resumeCommand) print(a *app, result *resume.Report) error {
	if c.JSON {
		return report.EncodeJSON(a.stdout, result)
	}
	return briefing.Write(a.stdout, result, c.usesClock())
}
