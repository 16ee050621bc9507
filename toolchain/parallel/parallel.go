// Package parallel spreads work over all cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each runs a function for each item. A panic in one is passed on to the caller.
func Each[T any](items []T, work func(T)) {
	var next atomic.Int64
	var failure atomic.Pointer[string]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprint(cause, "\n", string(debug.Stack()))))
				}
			}()
			for i := next.Add(1); int(i) <= len(items); i = next.Add(1) {
				work(items[i-1])
			}
		})
	}
	if workers.Wait(); failure.Load() != nil {
		panic(*failure.Load())
	}
}
