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

// ballast keeps the collector from starting by itself, on a few cores, sooner than Compiled would start
// it. It is never touched, so it takes no real memory.
var ballast []byte

// Tune sets the process up for building, unless its user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1)
	ballast = make([]byte, 24<<20)
	collector.collect(firstRange)
	debug.SetGCPercent(200)
}

// firstRange is how much of the heap gets huge pages at the start. Asking takes time by the byte.
const firstRange = 128 << 20

var collector pacer

type pacer struct {
	unmeasured atomic.Int64 // bytes of source since the heap was last measured

	sync.Mutex
	allocated uint64 // up to the last collection
	live      uint64 // after it
}

// Compiled notes that a file has been compiled, and collects garbage if there is enough to be worth it.
func Compiled(size int) {
	const overhead, interval = 1 << 10, 32 << 10
	if ballast != nil && collector.unmeasured.Add(int64(size)+overhead) >= interval {
		collector.unmeasured.Store(0)
		collector.collectAt(1)
	}
}

// Idle says that a core has nothing to do for a while, so that it can make room for later work.
func Idle() {
	if ballast != nil {
		go collector.collectAt(0.5)
	}
}

// allowance is how much may be allocated between collections. Fresh memory is slow to get, but the link
// will need about as much as the build has kept, and can have it next.
func (p *pacer) allowance() uint64 {
	const perCore = 14 << 20
	return max(uint64(runtime.GOMAXPROCS(0))*perCore, p.live*3/2)
}

// collectAt collects if a share of the allowance is spent.
func (p *pacer) collectAt(share float64) {
	if !p.TryLock() {
		return
	}
	defer p.Unlock()
	switch allowed := p.allowance(); {
	case float64(measure("/gc/heap/allocs:bytes")-p.allocated) < share*float64(allowed):
	case 2*(p.live+allowed) < firstRange:
		p.collect(0)
	default:
		p.collect(2 * allowed)
	}
}

// collect collects now, and leaves that much room in huge pages.
func (p *pacer) collect(room uint64) {
	if room > 0 {
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		preferHugePages(room)
	}
	p.allocated = measure("/gc/heap/allocs:bytes")
	runtime.GC()
	p.live = measure("/gc/heap/live:bytes") - uint64(len(ballast))
}

func measure(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
