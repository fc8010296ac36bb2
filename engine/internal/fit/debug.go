package main

import (
	"fmt"
	"math"
	"slices"
)

func debug(readings []reading) {
	rs := slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return !r.hasWork() || r.stepLine() == 0 })
	slices.SortFunc(rs, func(a, b reading) int { return int(1000*b.study.Sureness) - int(1000*a.study.Sureness) })
	var s share
	loss := 0.0
	for i, r := range rs {
		if s.count(r.accepts("first_step", r.stepLine())) {
			loss -= math.Log(r.study.Sureness)
		} else {
			loss -= math.Log(1.001 - r.study.Sureness)
		}
		if i%50 == 49 && i < 360 {
			fmt.Printf("%d:%.0f%%@%.2f ", i+1, 100*s.value(), r.study.Sureness)
		}
	}
	fmt.Printf("loss %.0f\n", loss)
}
