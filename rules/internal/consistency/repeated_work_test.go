package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestRepeatedWorkInAPacket(t *testing.T) {
	var cases []ruletest.Case
	for done, action := range map[string]string{
		"Add the index":                   "«add the index.»",
		"Added an index on orders":        "«Add the index on orders»",
		"Ran the migration":               "«Run the migration»",
		"Copied the fixtures":             "«Copy the fixtures»",
		"Stopped the worker (at noon)":    "«Stop the worker»",
		"The schema has been migrated":    "«Migrate the schema»",
		"Seeded the database":             "«Seed the database»",
		"Ran the tests":                   "Run the tests again",
		"Deployed to staging":             "Deploy to production",
		"Copied staging to production":    "Copy production to staging",
		"Migrated shard 1":                "Migrate shard 11",
		"Did not run the migration":       "Run the migration",
		"Wrote the plan for the rollback": "Write the rollback",
	} {
		text := "resume_token: invoice-queue-02\ncompleted: [Read the design, " + done + "]\nnext_action: " + action + "\n"
		cases = append(cases, ruletest.Case{File: "handoff.yaml", Text: text})
	}
	ruletest.Run(t, repeatedWork, cases...)
}

func TestRepeatedWorkInProse(t *testing.T) {
	var cases []ruletest.Case
	for done, steps := range map[string]string{
		"Rotated the signing key":            "¶1. Rotate the signing key.",
		"[x] Backfill the `totals` column":   "1. Call finance.\n¶2. Backfill the `totals` column",
		"✅ Retired the cron job — on Monday": "¶1. Retire the cron job\n\n## Remaining\n\n- Retire the cron job",
		"迁移发票表":                              "¶1. 迁移发票表。",
		"Ran the tests":                      "1. Run the tests.",
		"Deployed the worker to staging":     "1. Fix the retry.\n2. Deploy the worker to staging.",
		"Backfilled the totals (partially)":  "1. Backfill the totals.",
		"[ ] Archive the old exports":        "1. Archive the old exports.",
		"Rotated the signing key on staging": "1. Rotate the signing key.",
	} {
		cases = append(cases, ruletest.Case{Text: "## Completed\n\n- " + done + "\n\n## Next steps\n\n" + steps + "\n"})
	}
	cases = append(cases,
		ruletest.Case{Text: "## Billing service - completed\n\n- Pinned the base image\n\n## Next steps\n\n1. Pin the base image\n"},
		ruletest.Case{File: "notes.yaml", Text: "completed:\n  - {name: Pin the image, status: in_progress}\nnext: [Pin the image]\n"},
	)
	ruletest.Run(t, repeatedWork, cases...)
}
