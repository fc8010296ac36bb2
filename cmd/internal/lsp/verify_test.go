package lsp

import (
	"slices"
	"strings"
	"testing"
)

func TestCarriedFindingsKeepTheirOwnPlaces(t *testing.T) {
	const path = "lib/x.py"
	before := "Top\nSee lib/x.py now.\nRun lib/x.py too.\nA\nB\nC\nEnd\n"
	v := &verification{text: newText(before)}
	for _, at := range []int{strings.Index(before, path), strings.LastIndex(before, path)} {
		v.added = append(v.added, carried{span: span{at, at + len(path)}, cited: true})
	}
	for after, want := range map[string][]uint32{
		"Top\nA\nB\nC\nSee lib/x.py now.\nRun lib/x.py too.\nEnd\n":     {4, 5},
		"Top\nNew\n- see lib/x.py!\n- run lib/x.py!\nA\nB\nC\nEnd\n":    {2, 3},
		"Top\n- run lib/x.py!\nA\nB\nC\nEnd\n":                          {1},
		"Top\nSee old/lib/x.py now.\nRun lib/x.py too.\nA\nB\nC\nEnd\n": {2},
		"": nil,
	} {
		var lines []uint32
		for _, m := range v.addTo(nil, newText(after)) {
			lines = append(lines, m.at.Start.Line)
			if got := marked(after, m.at); got != path {
				t.Errorf("%q: marks %q", after, got)
			}
		}
		slices.Sort(lines)
		if !slices.Equal(lines, want) {
			t.Errorf("%q: on the lines %v, want %v", after, lines, want)
		}
	}
}
