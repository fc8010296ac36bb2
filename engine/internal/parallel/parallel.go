// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every number below count. Once the context is done, it starts no more.
func Each(ctx context.Context, count int, work func(i int)) {
	spread(ctx, runtime.GOMAXPROCS(0), count, work)
}

// EachWaiting is like [Each], for work that often waits for another process. More is under way than there are cores.
func EachWaiting(ctx context.Context, count int, work func(i int)) {
	const perCore = 3
	workers := runtime.GOMAXPROCS(0)
	if workers > 1 { // a single core is busy with that process during the wait
		workers *= perCore
	}
	spread(ctx, workers, count, work)
}

func spread(ctx context.Context, workers, count int, work func(i int)) {
	var taken atomic.Int64
	worker := func() {
		for ctx.Err() == nil {
			i := int(taken.Add(1)) - 1
			if i >= count {
				return
			}
			work(i)
		}
	}
	var others sync.WaitGroup
	for range min(workers, count) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
}
