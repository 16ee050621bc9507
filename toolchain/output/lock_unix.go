//go:build unix

package output

import (
	"os"
	"syscall"
)

// openLocked opens or creates a file, and holds its lock until it is closed. It returns nil rather than wait.
func openLocked(name string) *os.File {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o666)
	if err != nil {
		return nil
	}
	lockErr := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	opened, openedErr := file.Stat()
	switch named, err := os.Lstat(name); {
	case err != nil || openedErr != nil || !os.SameFile(opened, named): // Its last holder has removed it.
	case lockErr == nil:
		return file
	case lockErr != syscall.EWOULDBLOCK && opened.Size() == 0: // This file system has no locks.
		_ = os.Remove(name)
	}
	file.Close()
	return nil
}
