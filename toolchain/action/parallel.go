package action

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// mapParallel applies f to the items on every core. Its error is that of the first item to have one.
// A panic becomes an error, since on a goroutine of its own it would end the whole worker.
func mapParallel[In, Out any](ctx context.Context, items []In, f func(In) (Out, error)) ([]Out, error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	apply := func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				errs[i] = fmt.Errorf("jsld has a bug: %v\n%s", cause, debug.Stack())
			}
		}()
		results[i], errs[i] = f(items[i])
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < len(items) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				apply(i)
			}
		})
	}
	workers.Wait()
	return results, cmp.Or(ctx.Err(), cmp.Or(errs...))
}
