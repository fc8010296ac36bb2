package cite

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	running     = prose.Named("command.run")
	notYetThere = prose.Named("command.unborn")
)

// runs reports whether the sentence says to run the code at i. What follows is then about
// the result, as in "Run `make maps`, and check that no rows are missing".
func (s sentence) runs(i int) bool {
	if !s.words[i].command || !running.In(s.word(i-1)) {
		return false
	}
	near := s.window(i)
	return !unsettling.In(s.prose(near.from, i)) && !notYetThere.In(s.prose(i, near.to))
}

// spanEnd returns the last word between the same backticks as the i-th.
func (s sentence) spanEnd(i int) int {
	for i+1 < len(s.words) && s.words[i].command && s.words[i+1].command {
		if strings.Contains(s.node.Text[s.words[i].end():s.words[i+1].start], "`") {
			break
		}
		i++
	}
	return i
}

// spans takes each code span of several words as a command, or notes that the sentence puts its last word in doubt.
func (f *finder) spans(s sentence, unsettled bool) {
	for i := 0; i < len(s.words); i++ {
		first, start := s.words[i], i
		if !first.code {
			continue
		}
		i = s.spanEnd(i)
		last := s.words[i]
		if unsettled && !s.runs(start) {
			f.unsettled[last.text] = true
			f.unsettled[symbolName(last.text)] = true
		} else if first.command && !s.optional && !s.past {
			f.command(s.node.Part(first.start, last.end()), s.group)
		}
	}
}

// script takes each line of a code block.
func (f *finder) script(block *tree.Node, outer context) {
	if outer.optional || outer.past {
		return
	}
	offset := 0
	for line := range strings.Lines(block.Text) {
		command := strings.TrimSpace(line)
		if strings.Contains(command, " ") {
			start := offset + strings.Index(line, command)
			f.command(block.Part(start, start+len(command)), block)
		}
		offset += len(line)
	}
}

// command asserts a line, after the last "cd" in its group: the same block, list or section.
func (f *finder) command(node, group *tree.Node) {
	line := strings.Join(strings.Fields(strings.TrimPrefix(node.Text, "$ ")), " ")
	if line == "" {
		return
	}
	f.assert(handoff.Assertion{Kind: handoff.CommandAssertion, Value: handoff.Value{Text: f.moves[group] + line, Node: node}})
	if strings.HasPrefix(line, "cd ") {
		move, _, _ := strings.Cut(line, " &&")
		if len(move) > longestWord { // it names no folder of the project, and would be copied to each later line
			move = "cd /"
		}
		f.moves[group] = move + "\n"
	}
}
