package link

import (
	"bytes"
	"cmp"
	"crypto/sha512"
	"encoding/base64"
	"io"
	"path"
	"strconv"
	"strings"
	"unicode"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/spell"
)

// File is one output. A link that need not write a file anew returns the same *File again.
type File struct {
	Path   string // in the output folder, with slashes
	Hidden bool   // a source map that must not be served

	pieces    [][]byte // shared with objects, fragments and other files, so never changed
	integrity string
}

// NewFile returns a file that holds the given bytes.
func NewFile(path string, data []byte) *File { return &File{Path: path, pieces: [][]byte{data}} }

// Size returns the file's length in bytes.
func (f *File) Size() (size int) {
	for _, piece := range f.pieces {
		size += len(piece)
	}
	return size
}

// WriteTo writes the file's contents, perhaps in many small pieces.
func (f *File) WriteTo(w io.Writer) (written int64, err error) {
	for _, piece := range f.pieces {
		n, err := w.Write(piece)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// Equal reports whether two files have the same contents. Pieces that they share take no time.
func (f *File) Equal(other *File) bool {
	if f.Size() != other.Size() {
		return false
	}
	var theirs []byte
	rest := other.pieces
	for _, ours := range f.pieces {
		for len(ours) > 0 {
			if len(theirs) == 0 {
				theirs, rest = rest[0], rest[1:]
			}
			common := min(len(ours), len(theirs))
			if !bytes.Equal(ours[:common], theirs[:common]) {
				return false
			}
			ours, theirs = ours[common:], theirs[common:]
		}
	}
	return true
}

// Integrity returns the file's value for subresource integrity.
func (f *File) Integrity() string {
	if f.integrity == "" {
		digest := sha512.New384()
		_, _ = f.WriteTo(digest)
		f.integrity = "sha384-" + base64.StdEncoding.EncodeToString(digest.Sum(nil))
	}
	return f.integrity
}

func chunkTemplate(opts options.Bundle) string {
	switch {
	case opts.ChunkNames != "":
		return opts.ChunkNames
	case opts.Platform == "node" || opts.PreserveModules:
		return "[name]"
	}
	return "[name]-[hash]"
}

// fileSet hands out the names of a bundle's files, and holds those that are not a chunk's.
type fileSet struct {
	opts   options.Bundle
	taken  map[string]bool
	assets map[string]*File // by source path
	list   []*File          // the assets, in the order that they were named
	// worker links a worker's script and returns its file, or nothing if that is the script being linked.
	worker func(path string, isModule bool, at diag.Location) (string, diag.List)
}

// safeName makes a name that go:embed, URLs and every file system accept.
func safeName(name string) string {
	pieces := strings.Split(name, "/")
	for i, piece := range pieces {
		piece = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.-@", r) {
				return r
			}
			return '_'
		}, piece)
		pieces[i] = cmp.Or(strings.Trim(piece, "_."), "up")
	}
	return strings.Join(pieces, "/")
}

// hashSlot is where a pattern's hash goes. Unlike [hash], it cannot be part of an entry's name.
const hashSlot = "\x00"

func patternOf(template, name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, "[hash]", hashSlot), "[name]", name)
}

// reserve fills in a template's name, with a number if another file has it. A hash tells files
// apart by itself, so that adding one renames no other.
func (s *fileSet) reserve(template, name, extension string) string {
	for number := 1; ; number++ {
		suffix := ""
		if number > 1 {
			suffix = strconv.Itoa(number)
		}
		pattern := patternOf(template, name) + suffix + extension
		if folded := strings.ToLower(pattern); !s.taken[folded] || strings.Contains(template, "[hash]") {
			s.taken[folded] = true
			return pattern
		}
	}
}

// asset copies a module's file to the output, and returns its path there.
func (s *fileSet) asset(m *module) string {
	if s.assets[m.Path] == nil {
		data, extension := CopiedBytes(m.Object), path.Ext(m.Path)
		pattern := s.reserve(s.opts.AssetNames, safeName(strings.TrimSuffix(path.Base(m.Path), extension)), extension)
		s.assets[m.Path] = NewFile(strings.ReplaceAll(pattern, hashSlot, spell.Hash(data)), data)
		s.list = append(s.list, s.assets[m.Path])
	}
	return s.assets[m.Path].Path
}

// CopiedBytes returns the contents of the file that an object was compiled from.
func CopiedBytes(o *object.Object) []byte {
	if o.Kind == object.Asset {
		return object.In(o.Code, o.Payload)
	}
	return []byte(o.SourceText())
}

// relativeURL leads from one output file to another. Unless it is a URL, it is a path for require().
func relativeURL(from, to string, isURL bool) string {
	up := "./"
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if rest, inside := strings.CutPrefix(to, dir+"/"); inside {
			to = rest
			break
		}
		up = strings.TrimPrefix(up, "./") + "../"
	}
	if isURL {
		to = spell.URLPath(to)
	}
	return up + to
}
