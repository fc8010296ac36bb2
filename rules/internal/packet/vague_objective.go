package packet

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var vagueObjective = &engine.Rule{
	Code:     "vague_objective",
	Summary:  "A stranger could tell from the objective what is wanted",
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `"Finish the task" means something only to whoever had the task. An objective is vague when none of
its words names a thing: it would fit any work at all.`,
	Example: engine.Example{File: file, Bad: "objective: Finish the remaining work\n" + completed + next + context + risks + token, Good: valid},
	Check: func(pass *engine.Pass) {
		objective := pass.Handoff.Objective
		words := prose.Words(objective.Text)
		// A blank or a filler is another kind of fault.
		if len(words) == 0 || len(words) > 30 || !objective.IsText() && len(words) <= 2 {
			return
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !fitsAnyWork.In(word) }) {
			pass.Report(objective.Node, "the objective %s would fit any work; name what is to change, and the result that is wanted", prose.Quote(objective.Text))
		}
	},
}

var fitsAnyWork = prose.NewPhrases(`a|an|the|this|that|these|those|it|its|them|all|any|some|my|our|your|we|i|you|is|are|was|were|be|been|and|or|as|at|on|of|to|up|with|from|for|in|out|off|where|what|whatever|just|please|now|so|few
continu*|finish*|complet*|do|doing|done|fix|fixes|fixing|improv*|make|making|get|getting|keep|going|go|carry|proceed|resume|pick|wrap|handle|help|look|into|sort|clean|cleanup|tidy|move|forward|update|updates|address|deal|see|need|needs|needed|left|start|started|discussed|agreed|planned|try
work|works|working|task|tasks|thing|things|stuff|job|project|everything|something|anything|rest|remaining|issue|issues|bug|bugs|problem|problems|code|feature|change|changes|progress|item|items|step|steps|goal|objective|implementation|session|wip|misc|various|general|other|more|better|good|same|before|above|earlier|previous|current|ongoing|next|last|usual|etc
weiter|weitermachen|arbeit|die|aufgabe|erledigen|el|la|le|o|trabajo|tarea|trabalho|tarefa|travail|tâche|terminar|terminer`)
