package find

import (
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Doubt is what a name leaves open. The zero Doubt is that of a file that is checked whatever it holds.
type Doubt struct {
	// grade is set for a name that a skill, a schema or a page of a manual may have too.
	grade grade
	// claimant is the dialect that the content must show, as for a task in 7.json.
	claimant *dialect.Dialect
}

// Content is what a file's content says of a doubt. The zero Content keeps the file.
type Content struct {
	// LeftOut is the reason why the file is no handoff.
	LeftOut    string
	Surprising bool
	// Damaged is set with LeftOut for a file such as 7.json that does not parse.
	// It counts as a broken file of this dialect only if sound ones lie beside it.
	Damaged *dialect.Dialect
}

// Settle looks at a file's content, and at the dialect that it was read as. The model may be nil.
func (d Doubt) Settle(file *tree.File, read handoff.Dialect, model *handoff.Handoff) Content {
	if d.grade != noCandidate {
		reason, surprising := ruledOut(file, model, d.grade)
		return Content{LeftOut: reason, Surprising: surprising}
	}
	if d.claimant == nil || d.claimant.Name == read {
		return Content{}
	}
	name := string(d.claimant.Name)
	if model == nil || d.claimant.Damaged != nil && d.claimant.Damaged(file) {
		return Content{LeftOut: "it has no sign of a " + name + ", and no " + name + " lies beside it", Damaged: d.claimant}
	}
	return Content{LeftOut: "it has no sign of a " + name}
}
