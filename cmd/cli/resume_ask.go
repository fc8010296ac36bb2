package cli

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/report/briefing"
)

// tieBreaker lets a person choose among a folder's open handoffs.
type tieBreaker struct {
	// in is where the person answers, or nil when there is nobody to ask.
	in  io.Reader
	out io.Writer
}

// ask returns the chosen handoff, or nil. The question has no default.
func (b tieBreaker) ask(tie *resume.Tie) *resume.Verdict {
	fmt.Fprint(b.out, briefing.Tie(tie))
	if b.in == nil {
		return nil
	}
	fmt.Fprintf(b.out, "Which one do you pick up? [1-%d] ", len(tie.Open))
	answer, _ := bufio.NewReader(b.in).ReadString('\n') // what came before the end is the answer
	number, err := strconv.Atoi(strings.TrimSpace(answer))
	if err != nil || number < 1 || number > len(tie.Open) {
		return nil
	}
	return tie.Open[number-1]
}
