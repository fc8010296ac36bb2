package tasks

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

func TestNextSteps(t *testing.T) {
	long := strings.Repeat("Copy the rows of one more shard, ", 12) + "and stop"
	for description, want := range map[string]string{
		"## Status\nHalf done.\n\n## Next Steps\n1. Rotate the key\n2. Restart the worker\n\n## Notes\n- It is slow": "Rotate the key|Restart the worker",
		"Half done.\n\n**Next steps:**\n- Rotate the key\n- Restart: the worker":                                     "Rotate the key|Restart: the worker",
		"Half done.\nNext step: rotate the key":                                                                      "rotate the key",
		"### Remaining work\n- [x] Write the job\n- [ ] Rotate the key":                                              "Rotate the key",
		"## Criteria\n- [ ] Totals match\n\n## Next steps\n- Rotate the\n  key":                                      "Rotate the key|Totals match",
		"## Next steps\n1. Deploy the job\n   - Rotate the key first\n2. Tell sales":                                 "Deploy the job|Rotate the key first|Tell sales",
		"## Next steps\n1. Migrate staging:\n   ```\n   make migrate\n   ```":                                        "Migrate staging: make migrate",
		"## Handover\n### Incomplete tasks\n- [ ] #4 Port it (pending)\n  - Next: Copy it\n- [ ] Add docs":           "read this earlier handover|Add docs",
		"## Next steps\n- " + long: long,
		"**Source Session**: a\n**Target**: /srv/shop\n\nThe totals are off by one.": "The totals are off by one.",
	} {
		session, _ := sessionOn(t, writeList(t), "")
		writeTask(t, session.List.Dir, 1, "Export refunds", description, store.Pending)
		if got := strings.Join(nextSteps(session.List.Get("1")[0]), "|"); got != want {
			t.Errorf("%q: got %q, want %q", description, got, want)
		}
	}
}
