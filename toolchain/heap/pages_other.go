//go:build !linux

package heap

// pages does nothing where a program cannot ask for huge pages.
type pages struct{}

func (pages) reserve(uint64)    {}
func (pages) lacks(uint64) bool { return false }
func (pages) back(uint64)       {}
