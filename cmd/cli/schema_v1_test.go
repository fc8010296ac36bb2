package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// TestV1Schema holds docs/handoff-v1.schema.json to the recorded results: it refuses no
// valid handoff, and every faulty one whose fault a schema can describe.
func TestV1Schema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/handoff-v1.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := os.ReadFile("../../testdata/handoff-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	beyondSchemas := func(issue [2]string) bool {
		return slices.Contains([]string{"input_error", "unknown_evidence", "duplicate_label", "duplicate_criterion"}, issue[0])
	}
	var valid, refused int
	var missed []string
	for line := range bytes.Lines(recorded) {
		var c conformanceCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if len(c.Args) > 0 || c.Exit != 0 && len(slices.DeleteFunc(c.Issues, beyondSchemas)) == 0 {
			continue
		}
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(append(c.Base64, c.Text...)))
		if err == nil {
			err = schema.Validate(document)
		}
		switch {
		case c.Exit == 0 && err != nil:
			t.Errorf("%s is valid, but: %v", c.ID, err)
		case c.Exit == 0:
			valid++
		case err != nil:
			refused++
		default:
			missed = append(missed, c.ID)
		}
	}
	// What is left takes more than a pattern: 1.0 for 1, fillers that only Unicode folding shows, a port's or an address's range, and the calendar.
	known := []string{"type-81", "text-440", "text-441", "url-521", "url-529", "timestamp-607", "timestamp-611", "timestamp-615", "number-740", "number-741"}
	if !slices.Equal(missed, known) || valid == 0 {
		t.Errorf("the schema passes the faulty %q", missed)
	}
	t.Logf("%d valid, %d refused, %d missed", valid, refused, len(missed))
}
