package record

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var invalidLifecycle = &engine.Rule{
	Code:     "invalid_lifecycle",
	Summary:  "A record's stamps fit its state, and come after its creation",
	Tags:     []string{tag.Schema},
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `A completed record says when, in completed. A superseded one says when and by what, in superseded and
superseded_by. No stamp lies before created. A reopened record keeps its old stamps.
"handofflint complete" and "handofflint supersede" write all of this.`,
	Example: engine.Example{
		File: file,
		Bad:  opening + "status: completed\n" + body,
		Good: opening + "status: completed\ncompleted: 2026-03-10 08:30\n" + body,
	},
	Check: func(pass *engine.Pass) {
		h, record := pass.Handoff, pass.Handoff.Record
		need := func(status handoff.Status, key string, value handoff.Value, form string) {
			if h.Status == status && strings.TrimSpace(value.Text) == "" {
				pass.Report(h.StatusText.Node, "the record is %s, but has no %s key; add %[2]s: %s", h.StatusText.Text, key, form)
			}
		}
		need(handoff.Complete, "completed", record.Completed.Value, "YYYY-MM-DD HH:mm")
		need(handoff.Superseded, "superseded", record.Superseded.Value, "YYYY-MM-DD HH:mm")
		need(handoff.Superseded, "superseded_by", record.SupersededBy, "and the file name of its successor")
		for _, stamp := range [...]handoff.Time{h.Updated, record.Resumed, record.Completed, record.Superseded} {
			if stamp.Valid && record.Created.Valid && stamp.Earliest.Before(record.Created.Earliest) {
				pass.Report(stamp.Node, "%s is %s, before the record was created at %s; correct whichever is wrong",
					stamp.Node.Key, stamp.Text, record.Created.Text)
			}
		}
	},
}
