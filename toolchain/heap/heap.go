// Package heap suits Go's memory management to compiling, which makes much garbage and keeps little.
//
// Left alone, the collector lets the heap grow in proportion to the objects that a build keeps, though
// they hold no pointers and cost nothing to mark. On a few busy cores it also marks so seldom that its
// write barrier is on for a third of the time. So compiling goroutines take turns to collect, between files.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// ballast keeps the collector from starting by itself sooner than Compiled would start it. It is never
// touched, so it takes no real memory.
var ballast []byte

// Tune sets the process up for building, unless its user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	ballast = make([]byte, 64<<20)
	preferHugePages()
	collector.collectedAt, _ = measure()
}

var collector struct {
	unmeasured atomic.Int64 // bytes of source since the heap was last measured

	sync.Mutex
	collectedAt uint64 // how much had been allocated by then
	marked      uint64 // what the last collection had to scan
}

// Compiled notes that a file has been compiled, and collects garbage if there is enough to be worth it.
func Compiled(size int) {
	const overhead, interval = 1 << 10, 32 << 10
	if ballast != nil && collector.unmeasured.Add(int64(size)+overhead) >= interval {
		collector.unmeasured.Store(0)
		collectAt(1)
	}
}

// Idle says that a core has nothing to do for a while, so that it can make room for later work.
func Idle() {
	if ballast != nil {
		go collectAt(0.5)
	}
}

// collectAt collects if the garbage is past a share of what is allowed. Fresh memory costs by the byte,
// and a collection by what it scans, so the allowance grows with that.
func collectAt(share float64) {
	const perCore = 12 << 20
	c := &collector
	if !c.TryLock() {
		return
	}
	defer c.Unlock()
	allowed := uint64(runtime.GOMAXPROCS(0))*perCore + 2*c.marked
	if allocated, _ := measure(); float64(allocated-c.collectedAt) > share*float64(allowed) {
		runtime.GC()
		c.collectedAt = allocated
		_, c.marked = measure()
	}
}

func measure() (allocated, scannable uint64) {
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
