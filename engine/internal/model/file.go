package model

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Set holds models by the names of their questions.
type Set map[string]Model

//go:embed weights.txt
var weightsFile string

// Shipped returns the models that are built in. They are read at the first call.
var Shipped = sync.OnceValue(func() Set { return Parse(weightsFile) })

const thresholdMark = "threshold "

// Parse reads what [Set.Format] wrote.
func Parse(text string) Set {
	set := Set{}
	var current Model
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if question, isHeading := strings.CutPrefix(line, "["); isHeading {
			current = Model{Weights: map[Name]float64{}, Thresholds: map[string]float64{}}
			set[strings.TrimSuffix(question, "]")] = current
			continue
		}
		number, name, _ := strings.Cut(line, "\t")
		value, err := strconv.ParseFloat(number, 64)
		if err != nil {
			continue // a comment, or a blank line
		}
		if threshold, ok := strings.CutPrefix(name, thresholdMark); ok {
			current.Thresholds[threshold] = value
		} else if place, word, isWord := strings.Cut(name, " "+wordMark); isWord {
			current.Weights[Name{place, word}] = value
		} else {
			current.Weights[Name{Text: name}] = value
		}
	}
	return set
}

// Format writes the models for people and for [Parse]: the thresholds, the features, and then the words, the heaviest first.
func (s Set) Format() string {
	var text strings.Builder
	text.WriteString("# Made by the command engine/internal/fit. Do not edit; add labels or a feature, and fit again.\n")
	for _, question := range slices.Sorted(maps.Keys(s)) {
		m := s[question]
		fmt.Fprintf(&text, "\n[%s]\n", question)
		for _, name := range slices.Sorted(maps.Keys(m.Thresholds)) {
			fmt.Fprintf(&text, "%.2f\t%s%s\n", m.Thresholds[name], thresholdMark, name)
		}
		heaviestFirst := func(a, b Name) int {
			return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(m.Weights[b], m.Weights[a]), cmp.Compare(a.Text, b.Text))
		}
		for _, name := range slices.SortedFunc(maps.Keys(m.Weights), heaviestFirst) {
			fmt.Fprintf(&text, "%+.2f\t%s\n", m.Weights[name], name)
		}
	}
	return text.String()
}
