package packet

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestRepeatedWork(t *testing.T) {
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
		cases = append(cases, ruletest.Case{File: file, Text: objective + "completed: [Read the design, " + done + "]\nnext_action: " + action + "\n" + context + risks + token})
	}
	ruletest.Run(t, repeatedWork, cases...)
}
