package resolve

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
)

// DiskFS is the real file system.
type DiskFS struct {
	root string // absolute, with no link in it
	err  error  // why the root cannot be used

	// above has the folders over the root ("..", "../.."), each with its child that leads back down.
	above map[string]string
}

// Disk returns the real file system, seen from the folder root.
func Disk(root string) *DiskFS {
	d := &DiskFS{above: map[string]string{}}
	if d.root, d.err = filepath.Abs(root); d.err == nil {
		d.root, d.err = filepath.EvalSymlinks(d.root)
	}
	for dir, up := d.root, ".."; d.err == nil && dir != filepath.Dir(dir); dir, up = filepath.Dir(dir), up+"/.." {
		d.above[up] = filepath.Base(dir)
	}
	return d
}

// ReadDir implements FS.
func (d *DiskFS) ReadDir(dir string) ([]DirEntry, error) {
	wayDown, isAbove := d.above[dir]
	if !isAbove && path.Base(dir) == ".." {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrNotExist}
	}
	listed, err := onDisk(d, dir, func(name string) ([]os.DirEntry, error) {
		folder, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		return folder.ReadDir(-1) // Unlike os.ReadDir, it does not sort.
	})
	entries := make([]DirEntry, len(listed))
	for i, entry := range listed {
		entries[i].Name = entry.Name()
		switch {
		// As a link, the way down gives "../app/x.js" and "x.js" one name, and so one module.
		case entry.Type()&fs.ModeSymlink != 0, entry.Name() == wayDown:
			entries[i].Kind = LinkEntry
		case entry.IsDir():
			entries[i].Kind = FolderEntry
		}
	}
	return entries, err
}

// ReadFile implements FS.
func (d *DiskFS) ReadFile(file string) (contents []byte, err error) {
	err = d.Lend(file, func(lent []byte) {
		if contents = lent; len(lent) < len(buffer{}) { // A larger file has memory of its own.
			contents = bytes.Clone(lent)
		}
	})
	return contents, err
}

type buffer [256 << 10]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// Lend shows a file's contents to a function, which must not keep them.
func (d *DiskFS) Lend(file string, use func(contents []byte)) error {
	room := buffers.Get().(*buffer)
	defer buffers.Put(room)
	contents, err := onDisk(d, file, room.read)
	if err == nil {
		use(contents)
	}
	return err
}

// read is os.ReadFile, with half the system calls for a file that fits. The others, which find its
// size and try to make it pollable, take longer than reading it.
func (room *buffer) read(name string) ([]byte, error) {
	if file, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0); err == nil {
		defer syscall.Close(file)
		for size, more := 0, 0; err == nil && size < len(room); size += more {
			if more, err = syscall.Read(file, room[size:]); more == 0 && err == nil {
				return room[:size:size], nil
			}
		}
	}
	return os.ReadFile(name) // It retries an interrupted call, and words the error.
}

// Readlink implements FS.
func (d *DiskFS) Readlink(link string) (string, error) {
	target, err := onDisk(d, link, filepath.EvalSymlinks)
	if err != nil {
		return "", err
	}
	target, err = filepath.Rel(d.root, target)
	return filepath.ToSlash(target), err
}

// onDisk runs an operation on the absolute form of a path, and keeps that form out of its error.
func onDisk[T any](d *DiskFS, name string, operation func(string) (T, error)) (result T, err error) {
	if err = d.err; err == nil {
		result, err = operation(filepath.Join(d.root, filepath.FromSlash(name)))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	}
	return result, err
}
