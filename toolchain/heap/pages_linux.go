package heap

import (
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// pages backs the heap with huge pages as it grows. A build otherwise spends a tenth of its time on page faults.
type pages struct {
	start, next, end uintptr // of the addresses that are reserved, and how far they have pages
	slow             bool
}

const hugePage = 2 << 20

// reserve asks for huge pages in more of the heap. The only way is to allocate a block, which the
// caller must collect. It takes no real memory.
func (p *pages) reserve(size uint64) {
	var block strings.Builder // Unlike make, it never clears what it allocates.
	block.Grow(int(size))
	block.WriteByte(0)
	at := uintptr(unsafe.Pointer(unsafe.StringData(block.String())))
	if p.end == 0 {
		p.start, p.next = at, (at+hugePage-1)&^(hugePage-1)
	}
	p.end = max(p.end, at+uintptr(size))
	advise(at, uintptr(size), hugePages)
}

// lacks reports whether a heap of some size would outgrow what is reserved.
func (p *pages) lacks(size uint64) bool { return !p.slow && p.start+uintptr(size) > p.end }

// back gets the pages for a heap of some size, ahead of their use, to time them. The host of a virtual machine
// may have taken the free huge pages away, and they are then four times slower to get than small ones.
func (p *pages) back(size uint64) {
	const tooSlow = 1200 * time.Microsecond
	for ; !p.slow && p.next < min(p.start+uintptr(size), p.end-hugePage); p.next += hugePage {
		began := time.Now()
		advise(p.next, hugePage, populate)
		if p.slow = time.Since(began) > tooSlow; p.slow {
			advise(p.start, p.end-p.start, smallPages)
		}
	}
}

// The advice to madvise.
const hugePages, smallPages, populate = 14, 15, 23

// advise ignores a refusal, which costs only time.
func advise(at, size, advice uintptr) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, at, size, advice)
}
