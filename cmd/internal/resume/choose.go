package resume

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/report"
)

// Chooser finds the handoff that a folder stands for.
type Chooser struct {
	// In is where a person answers, or nil when there is nobody to ask.
	In  io.Reader
	Out io.Writer
}

// Choose returns the verdict on a folder's one open handoff. Only a person breaks a tie, and the question has no default.
func (c Chooser) Choose(folder string, found []*Verdict) (*Verdict, error) {
	open := Open(found)
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(found) == 1:
		return found[0], nil
	case len(open) == 0:
		return NoHandoff(folder, len(found)), nil
	}
	fmt.Fprintf(c.Out, "%d handoffs are open in %s:\n", len(open), report.Plain(folder))
	for i, verdict := range open {
		verdict.Write(c.Out, fmt.Sprintf("%3d. ", i+1))
	}
	if c.In != nil {
		fmt.Fprintf(c.Out, "Which one do you pick up? [1-%d] ", len(open))
		answer, _ := bufio.NewReader(c.In).ReadString('\n') // what came before the end is the answer
		if number, err := strconv.Atoi(strings.TrimSpace(answer)); err == nil && number >= 1 && number <= len(open) {
			return open[number-1], nil
		}
	}
	return nil, fmt.Errorf("%d handoffs are open, and none was chosen; name the one to pick up: handofflint resume FILE", len(open))
}
