package records

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

const slot = "TBD"

// StartingFile returns the file to start from in a dialect other than the record.
// What a program can know is filled in, and the rest fails the check.
func (k Keeper) StartingFile(dialect handoff.Dialect, draft Draft) (string, error) {
	if !slices.Contains(handoff.Dialects(), dialect) {
		return k.template(dialect, draft)
	}
	if err := draft.validate(); err != nil {
		return "", err
	}
	if dialect != handoff.DialectV1 && (draft.Owner != "" || len(draft.Blockers) > 0) {
		return "", fmt.Errorf("only a record and %s have a place for --owner and --blocker; leave them out", handoff.DialectV1)
	}
	stamp := k.Now.Format(time.RFC3339)
	switch dialect {
	case handoff.DialectV1:
		return v1(draft, stamp)
	case handoff.DialectPacket:
		return packet(draft, stamp, headCommit()), nil
	case handoff.DialectRouted:
		return routed(draft, stamp, headCommit()), nil
	}
	return "", fmt.Errorf("--dialect takes record, handoff-v1, packet or routed, not %q", dialect)
}

// headCommit returns the commit that is checked out in the working folder, or nothing where there is none.
func headCommit() string {
	repository, err := repo.Open(context.Background(), ".", repo.Options{})
	if err != nil {
		return ""
	}
	defer repository.Close()
	return repository.Head()
}

// quoted returns a text as a JSON string on one line, or the slot if it says nothing.
func quoted(text string) string {
	encoded, _ := jsontext.AppendQuote(nil, cmp.Or(oneLine(text), slot)) // a draft is UTF-8
	return string(encoded)
}

func references(draft Draft) string { return strings.Join(draft.References, ", ") }

func v1(draft Draft, stamp string) (string, error) {
	if references(draft)+draft.State+draft.Evidence != "" {
		return "", fmt.Errorf("%s has no place for the text of --reference, --state or --evidence; "+
			"leave them out, and fill in inputs and evidence", handoff.DialectV1)
	}
	var blockers []string
	for _, blocker := range draft.Blockers {
		blockers = append(blockers, fmt.Sprintf(`{"description": %s, "owner": "TBD"}`, quoted(blocker)))
	}
	status := handoff.InProgress
	if len(blockers) > 0 {
		status = handoff.Blocked
	}
	return fmt.Sprintf(`{
  "schema_version": 1,
  "objective": %s,
  "owner": %s,
  "status": %q,
  "next_action": %s,
  "inputs": [],
  "evidence": [],
  "blockers": [%s],
  "completion_criteria": [
    {"description": "TBD", "met": false, "evidence": []}
  ],
  "updated_at": %q
}
`, quoted(cmp.Or(oneLine(draft.Objective), draft.Topic)), quoted(draft.Owner), status, quoted(draft.Next), strings.Join(blockers, ", "), stamp), nil
}

func packet(draft Draft, stamp, commit string) string {
	token := fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) // an id, not a secret
	var others strings.Builder
	for _, member := range [...][2]string{{"reference", references(draft)}, {"evidence", draft.Evidence}, {"commit", commit}} {
		if member[1] != "" {
			fmt.Fprintf(&others, "  %q: %s,\n", member[0], quoted(member[1]))
		}
	}
	return fmt.Sprintf(`{
  "objective": %s,
  "completed": [%s],
  "unresolved": ["TBD"],
  "assumptions": ["TBD"],
  "next_action": %s,
  "risks": ["TBD"],
%s  "updated_at": %q,
  "resume_token": %q
}
`, quoted(cmp.Or(oneLine(draft.Objective), draft.Topic)), quoted(draft.State), quoted(draft.Next), others.String(), stamp, token)
}

func routed(draft Draft, stamp, commit string) string {
	var keys, body strings.Builder
	for _, key := range [...][2]string{{"story_title", draft.Topic}, {"tracker_issue", references(draft)}, {"scope_sha", commit}} {
		if key[1] != "" {
			fmt.Fprintf(&keys, "%s: %s\n", key[0], quoted(key[1]))
		}
	}
	sections := [...][2]string{
		{"Objective", draft.Objective}, {"Current state", draft.State}, {"Evidence", draft.Evidence}, {"Next action", draft.Next},
	}
	for _, section := range sections {
		fmt.Fprintf(&body, "\n## %s\n\n%s\n", section[0], cmp.Or(sectionText(section[1]), slot))
	}
	return fmt.Sprintf("---\nnext_agent: TBD\nproducer: TBD\nreason: TBD\n%supdated_at: %q\n---\n\n# Handoff: %s\n%s",
		keys.String(), stamp, headingText(draft.Topic), body.String())
}
