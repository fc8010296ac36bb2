package task

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
)

// graph holds the edges of a list that lie on some cycle.
type graph struct {
	index map[string]int
	tasks []vertex
}

type vertex struct {
	id      string
	waitsOn []int
	// component names the group of tasks that all wait on each other, and size counts them.
	component, size int
}

func newGraph(folder *engine.Folder) *graph {
	g := &graph{make(map[string]int, len(folder.Peers)), make([]vertex, len(folder.Peers))}
	for i := range folder.Peers {
		g.tasks[i].id = idOf(&folder.Peers[i])
		g.index[g.tasks[i].id] = i
	}
	for i, peer := range folder.Peers {
		for _, id := range peer.BlockedBy {
			if blocker, ok := g.index[id]; ok {
				g.tasks[i].waitsOn = append(g.tasks[i].waitsOn, blocker)
			}
		}
		for _, id := range peer.Blocks {
			if blocked, ok := g.index[id]; ok {
				g.tasks[blocked].waitsOn = append(g.tasks[blocked].waitsOn, i)
			}
		}
	}
	g.findComponents()
	for i := range g.tasks {
		task := &g.tasks[i]
		task.waitsOn = slices.DeleteFunc(task.waitsOn, func(other int) bool { return g.tasks[other].component != task.component })
		slices.Sort(task.waitsOn)
		task.waitsOn = slices.Compact(task.waitsOn)
	}
	return g
}

// findComponents is Tarjan's algorithm for strongly connected components.
func (g *graph) findComponents() {
	reached, count := make([]int, len(g.tasks)), 0
	var open []int
	var visit func(int) int
	visit = func(task int) (lowest int) {
		count++
		reached[task], lowest = count, count
		depth := len(open)
		open = append(open, task)
		for _, next := range g.tasks[task].waitsOn {
			if reached[next] == 0 {
				lowest = min(lowest, visit(next))
			} else if g.tasks[next].size == 0 {
				lowest = min(lowest, reached[next])
			}
		}
		if lowest == reached[task] {
			for _, member := range open[depth:] {
				g.tasks[member].component, g.tasks[member].size = task, len(open)-depth
			}
			open = open[:depth]
		}
		return lowest
	}
	for task := range g.tasks {
		if reached[task] == 0 {
			visit(task)
		}
	}
}

// cycle leads from a task back to it. If it is too long to trace, ids holds
// only its start, and among counts the tasks that wait on each other.
type cycle struct {
	ids   []string
	among int
}

// cycleThrough returns the shortest cycle through a task, or one without ids.
func (g *graph) cycleThrough(id string) cycle {
	// Every task of a cycle asks, so only a bounded search keeps the whole linear.
	const edgeBudget, shownOfLong = 200, 6
	start := g.index[id]
	if len(g.tasks[start].waitsOn) == 0 {
		return cycle{}
	}
	queue, cameFrom := []int{start}, map[int]int{}
	pathTo := func(task int) (ids []string) {
		for ; task != start; task = cameFrom[task] {
			ids = append(ids, g.tasks[task].id)
		}
		ids = append(ids, id)
		slices.Reverse(ids)
		return ids
	}
	for head, budget := 0, edgeBudget; head < len(queue); head++ {
		edges := g.tasks[queue[head]].waitsOn
		if _, closes := slices.BinarySearch(edges, start); closes {
			return cycle{ids: append(pathTo(queue[head]), id)}
		}
		for _, next := range edges[:min(len(edges), budget)] {
			if _, seen := cameFrom[next]; !seen {
				cameFrom[next], queue = queue[head], append(queue, next)
			}
			budget--
		}
	}
	ids := pathTo(queue[len(queue)-1])
	return cycle{ids[:min(len(ids), shownOfLong)], g.tasks[start].size}
}
