package packet

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var emptyList = &engine.Rule{
	Code:     "empty_list",
	Summary:  "Each of a packet's lists has an entry",
	Tags:     []string{tag.Schema},
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `An empty list does not say whether there is nothing to tell, or nobody looked.
An entry that says there are none is fine: never invent one.`,
	Example: engine.Example{
		File: file,
		Bad:  objective + completed + next + context + "risks: []\n" + token,
		Good: objective + completed + next + context + "risks: [None known]\n" + token,
	},
	Check: func(pass *engine.Pass) {
		for _, field := range pass.Handoff.Fields {
			node := field.Node
			if node.Kind == tree.Array && field.Fits && len(node.Children) == 0 {
				pass.Report(node, "%s is empty; list the entries, or write one that says there are none", node.Location())
			}
		}
	},
}
