package heap

import (
	"runtime"
	"syscall"
)

// preferHugePages makes the start of the heap a range that Linux may back with huge pages. A short
// build otherwise spends a fifth of its time on page faults. Go gives no way to ask but to allocate
// the range, advise the kernel, and free it. None of it is touched until the heap grows into it.
func preferHugePages() {
	const madviseHugePage = 14
	if syscall.Madvise(make([]byte, 256<<20), madviseHugePage) == nil {
		runtime.GC()
	}
}
