package heap

import (
	"strings"
	"syscall"
	"unsafe"
)

// preferHugePages makes a range of the heap one that Linux may back with huge pages, once a collection
// has freed it. A build otherwise spends a fifth of its time on page faults. Go gives no way to ask but
// to allocate the range and advise the kernel. It takes no real memory until the heap grows into it.
func preferHugePages(size uint64) {
	var block strings.Builder // Unlike make, it never clears what it allocates.
	block.Grow(int(size))
	block.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(block.String()), size), syscall.MADV_HUGEPAGE)
}
