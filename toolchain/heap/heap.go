// Package heap suits Go's memory management to compiling, which makes much garbage and keeps little.
//
// On a few busy cores, the collector gets so little time that its write barrier is on for a third of a
// build. So compiling goroutines take turns to collect, between files, and each collection is soon over.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// ballast keeps the collector from starting by itself, on a few cores, sooner than Compiling would start
// it. It is never touched, so it takes no real memory.
var ballast []byte

// Tune sets the process up for building, unless its user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1)
	ballast = make([]byte, 24<<20)
	collector.collect(128 << 20)
	debug.SetGCPercent(200)
}

var collector pacer

type pacer struct {
	unmeasured atomic.Int64 // bytes of source since the heap was last measured

	sync.Mutex
	allocated uint64 // up to the last collection
	live      uint64 // after it
	pages     pages
}

// Compiling makes room for compiling a file of some size.
func Compiling(size int) {
	const overhead, interval, garbagePerByte = 1 << 10, 32 << 10, 20
	if ballast != nil && collector.unmeasured.Add(int64(size)+overhead) >= interval {
		collector.unmeasured.Store(0)
		collector.makeRoom(1, min(uint64(size)*garbagePerByte, 16<<20)+5<<20)
	}
}

// Idle says that a core has nothing to do for a while, so that it can make room for later work.
func Idle() {
	if ballast != nil {
		go collector.makeRoom(0.5, 4<<20)
	}
}

// allowance is how much may be allocated between collections. Fresh memory is slow to get, but the link
// will need about as much as the build has kept, and can have it next.
func (p *pacer) allowance() uint64 {
	const perCore = 14 << 20
	return max(uint64(runtime.GOMAXPROCS(0))*perCore, p.live)
}

// makeRoom collects if a share of the allowance is spent, or else gets pages for what is soon to be allocated.
func (p *pacer) makeRoom(share float64, soon uint64) {
	if !p.TryLock() {
		return
	}
	defer p.Unlock()
	switch spent, allowed := measure(allocations)-p.allocated, p.allowance(); {
	case float64(spent) < share*float64(allowed):
		p.pages.back(p.live + min(spent+soon, allowed))
	case p.pages.lacks(p.live + 2*allowed):
		p.collect(3 * allowed)
	default:
		p.collect(0)
	}
}

// collect collects now, after reserving that much more of the heap.
func (p *pacer) collect(reserved uint64) {
	if reserved > 0 {
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		p.pages.reserve(reserved)
	}
	p.allocated = measure(allocations)
	runtime.GC()
	p.live = measure("/gc/heap/live:bytes") - uint64(len(ballast))
}

const allocations = "/gc/heap/allocs:bytes"

func measure(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
