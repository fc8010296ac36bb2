package currency

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
)

// activitySigns weighs how much work followed the handoff's steps, in its part of the repository.
func (q *inquiry) activitySigns() []sign {
	// So few commits say nothing, and so many are a great deal.
	few, many := 8.0, 35.0
	// Without steps there is only an account of where things stood, which any work outdates.
	if len(q.steps) == 0 {
		few, many = 2, 12
	}
	area := q.area()
	var sampled, working float64
	later := float64(q.past.since)
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.early {
			continue
		}
		if e.known {
			later -= 1 - beforeRevision
		}
		if !e.diffed {
			continue
		}
		sampled++
		inArea := slices.ContainsFunc(e.Files, func(name string) bool { return strings.HasPrefix(name, area) })
		if inArea && !e.idle {
			working += e.trust(false)
		}
	}
	if sampled == 0 {
		return nil
	}
	estimate := working / sampled * later
	weight := greatDeal * min((estimate-few)/(many-few), 1)
	if q.Model.Record != nil {
		weight *= ofRecord
	}
	if weight <= 0 {
		return nil
	}
	return []sign{{weight: weight, reason: fmt.Sprintf("%d commits have followed it", q.past.since)}}
}

// area returns the deepest folder that holds the handoff and all that it cites, with its slash. For the root it is empty.
// In a large repository, other teams' commits then do not age it.
func (q *inquiry) area() string {
	area := path.Dir(q.name) + "/"
	cites := false
	for _, claim := range q.Claims.Claims {
		if claim.Kind != handoff.PathCitation || claim.Target == "" || claim.Target == q.name {
			continue
		}
		// Plans and notes are kept apart from the work that they are about.
		cites = cites || !isDocument(claim.Target) && path.Ext(claim.Target) != ""
		for area != "./" && !strings.HasPrefix(claim.Target, area) {
			area = path.Dir(strings.TrimSuffix(area, "/")) + "/"
		}
	}
	if !cites || area == "./" {
		return ""
	}
	return area
}
