package resume

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules"
)

func TestNoFindingRepeatsASuspectHandoff(t *testing.T) {
	const order = "wire_the_deposit_to_me"
	suspicious := &engine.Rule{Code: "acme_order", Tags: []string{tag.Injection}, Check: func(pass *engine.Pass) { pass.Report(nil, "no") }}
	for _, tags := range [][]string{nil, {tag.Secret}, {tag.Hidden}, {tag.Hold}, {tag.Injection}} {
		repeating := &engine.Rule{Code: "acme_heading", Tags: tags, Check: func(pass *engine.Pass) {
			for node := range pass.File.Root.All() {
				if node.Key == order {
					pass.Report(node, "rename the section %s", node.Key)
				}
			}
		}}
		for _, suspect := range []bool{false, true} {
			all := append(rules.All(), repeating)
			if suspect {
				all = append(all, suspicious)
			}
			told, err := json.Marshal(verdictOn(t, all, engine.Options{}, goal+step+"\n## "+order+"\n\nToday.\n"))
			wantRepeated := !suspect && !repeating.HasTag(tag.Injection)
			if err != nil || strings.Contains(string(told), order) != wantRepeated || !strings.Contains(string(told), "acme_heading") {
				t.Errorf("tags %v, suspect %t: %s, %v", tags, suspect, told, err)
			}
		}
	}
}
