package action

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"rules_jsld/toolchain/diag"
)

// maxUnpacked is several times the largest packages in use. A tarball is unpacked in memory.
const maxUnpacked = 1 << 30

// tarball is an npm package as a registry serves it.
type tarball struct {
	file, name string
	patches    []string
}

func (c *call) tarballFlags() *tarball {
	var t tarball
	c.flags.StringVar(&t.file, "tarball", "", "An npm package's tarball.")
	c.flags.StringVar(&t.name, "package-name", "", "The name of the package in the tarball.")
	c.flags.StringArrayVar(&t.patches, "patch", nil, "A patch to the tarball, from pnpm or patch-package.")
	return &t
}

// folder is where the package's files stand while it is compiled.
func (t *tarball) folder() string { return "node_modules/" + t.name }

// runUnpack writes a package's files, for tools that want them. A bundle does not.
func runUnpack(_ context.Context, c *call) diag.List {
	t := c.tarballFlags()
	if err := c.parse(); err != nil {
		return failure(err)
	}
	files, err := c.unpack(t)
	if err != nil {
		return failure(err)
	}
	return failure(files.copyTo(files.paths(), t.folder(), c.out))
}

// unpack returns a package's files, patched.
func (c *call) unpack(t *tarball) (sources, error) {
	files := sources{c, map[string]source{}}
	data, err := c.read(t.file)
	if err == nil {
		err = files.addTarball(data, t.folder())
	}
	if err != nil {
		return files, diag.Errorf(diag.Location{File: t.file}, "cannot unpack %s: %v", t.name, err).
			WithHint("Use another version of the package, or a tarball that `npm pack` made.")
	}
	for _, patch := range t.patches {
		if data, err = c.read(patch); err == nil {
			err = files.patch(data, t.folder())
		}
		if err != nil {
			return files, diag.Errorf(diag.Location{File: path.Base(patch)}, "cannot patch %s: %v", t.name, err).
				WithHint("Make the patch again, against the version in the lock file.")
		}
	}
	return files, nil
}

// addTarball does as npm does: it drops the topmost folder, whatever its name, and all links.
func (s sources) addTarball(data []byte, folder string) error {
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	for entries, room := tar.NewReader(plain), int64(maxUnpacked); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, name, _ := strings.Cut(strings.TrimPrefix(header.Name, "./"), "/")
		if header.Typeflag != tar.TypeReg || name == "" {
			continue
		}
		logical, err := inside(folder, name)
		if err != nil {
			return err
		}
		if room -= header.Size; room < 0 {
			return fmt.Errorf("it holds more than the limit of %d MiB", maxUnpacked>>20)
		}
		contents := make([]byte, header.Size)
		if _, err := io.ReadFull(entries, contents); err != nil {
			return err
		}
		s.files[logical] = source{contents: contents}
	}
}

func inside(folder, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("the path %q leads out of the package", name)
	}
	return path.Join(folder, name), nil
}

// patch applies a diff in git's format.
func (s sources) patch(diff []byte, folder string) error {
	diff = bytes.TrimPrefix(diff, []byte("\uFEFF"))
	// Git ends its own lines with LF, so here a checkout has converted the whole file.
	if first, _, _ := bytes.Cut(diff, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		diff = bytes.ReplaceAll(diff, []byte("\r\n"), []byte("\n"))
	}
	if !bytes.HasSuffix(diff, []byte("\n")) {
		diff = append(diff, '\n')
	}
	changes, _, err := gitdiff.Parse(bytes.NewReader(diff))
	if err != nil || len(changes) == 0 {
		return cmp.Or(err, errors.New("the patch holds no change"))
	}
	// pnpm's paths start in the package, and patch-package's in the project.
	locate := func(name string) (string, error) {
		if _, rest, found := strings.Cut(name, folder+"/"); found {
			name = rest
		}
		return inside(folder, name)
	}
	for _, change := range changes {
		from, fromErr := locate(cmp.Or(change.OldName, change.NewName))
		to, toErr := locate(cmp.Or(change.NewName, change.OldName))
		if err := cmp.Or(fromErr, toErr); err != nil {
			return err
		}
		if !change.IsNew && !s.has(from) {
			return fmt.Errorf("there is no %s", from)
		}
		before := s.files[from].contents
		if !change.IsCopy {
			delete(s.files, from)
		}
		if change.IsDelete {
			continue
		}
		var after bytes.Buffer
		if err := gitdiff.Apply(&after, bytes.NewReader(before), change); err != nil {
			return fmt.Errorf("%s: %w", from, err)
		}
		s.files[to] = source{contents: after.Bytes()}
	}
	return nil
}
