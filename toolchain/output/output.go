// Package output writes a linked bundle to a folder.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/parallel"
)

// Write writes files into a folder that nothing else is reading yet.
func Write(dir string, files []*link.File) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return explain(err)
	}
	return each(files, func(f *link.File) error { return create(filepath.Join(dir, f.Path), f) })
}

const temporaryExtension = ".tmp"

// Replace writes files into a folder that may be in use. All are written under other names first,
// so a failure, such as a full disk, changes nothing.
func Replace(dir string, files []*link.File, entries []link.Entry) error {
	if len(files) == 0 {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return explain(err)
	}
	suffix := "." + strconv.FormatUint(uint64(rand.Uint32()), 36) + temporaryExtension
	discardJournal := keepJournal(dir, suffix, files)
	defer discardJournal()
	temporary := func(f *link.File) string { return filepath.Join(dir, f.Path) + suffix }
	err := each(files, func(f *link.File) error {
		// Its rename would fail, after others had been done.
		if info, err := os.Lstat(filepath.Join(dir, f.Path)); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder", filepath.Join(dir, f.Path))
		}
		return create(temporary(f), f)
	})
	for _, f := range entriesLast(files, entries) {
		if err == nil {
			err = explain(os.Rename(temporary(f), filepath.Join(dir, f.Path)))
		}
		if err != nil {
			_ = os.Remove(temporary(f)) // It may never have been made.
		}
	}
	return err
}

// entriesLast puts files before those that lead to them: entries, and then pages and manifests.
func entriesLast(files []*link.File, entries []link.Entry) []*link.File {
	rank := map[*link.File]int{}
	for _, entry := range entries {
		rank[entry.Script] = 1
	}
	for _, f := range files {
		if extension := filepath.Ext(f.Path); extension == ".html" || extension == ".json" {
			rank[f] = 2
		}
	}
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *link.File) int { return rank[a] - rank[b] })
	return files
}

// each writes in parallel, the largest first.
func each(files []*link.File, write func(*link.File) error) (first error) {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *link.File) int { return b.Size() - a.Size() })
	var once sync.Once
	parallel.Each(files, func(f *link.File) {
		if err := write(f); err != nil {
			once.Do(func() { first = explain(err) })
		}
	})
	return first
}

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 128<<10) }}

func create(path string, f *link.File) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(file)
	_, err = f.WriteTo(buffer)
	return errors.Join(err, buffer.Flush(), file.Close())
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return diag.Errorf(diag.Location{}, "cannot write the bundle: %v", err).
		WithHint("Check that the output folder can be written to, and that the disk has room.")
}
