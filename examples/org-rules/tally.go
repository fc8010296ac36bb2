package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// tally counts the findings of each rule, as CSV for a dashboard.
var tally = &report.Format{Name: "tally", Write: writeTally, Opening: `code,findings\n`}

func writeTally(w io.Writer, result *engine.Report, _ report.Options) error {
	counts := map[string]int{}
	for finding := range result.Findings() {
		counts[finding.Code]++
	}
	var table strings.Builder
	table.WriteString("code,findings\n")
	for _, code := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&table, "%s,%d\n", code, counts[code])
	}
	_, err := io.WriteString(w, table.String())
	return err
}
