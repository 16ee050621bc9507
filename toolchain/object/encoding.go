package object

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Version changes whenever the meaning of an object's bytes does.
const Version = 2

// An object starts with a magic, the version, a checksum of all that follows it, the header and
// the length of each table. The tables follow, each padded to a multiple of four bytes.
const (
	objectMagic = "\x00jso"
	headerStart = 16
	headerSize  = int(unsafe.Sizeof(Header{}))
	tableCount  = 20
	tablesStart = headerStart + headerSize + 4*tableCount
)

var errDamaged = errors.New("it is truncated or damaged")

// table is one of an object's slices, seen as bytes.
type table interface {
	bytes() []byte
	point(at []byte) bool
}

type tableOf[T any] struct{ slice *[]T }

func (t tableOf[T]) bytes() []byte { return bytesOf(*t.slice) }

func (t tableOf[T]) point(at []byte) bool {
	size := int(unsafe.Sizeof(*new(T)))
	*t.slice = nil
	if len(at) >= size {
		*t.slice = unsafe.Slice((*T)(unsafe.Pointer(&at[0])), len(at)/size)
	}
	return len(at)%size == 0
}

func of[T any](slice *[]T) table { return tableOf[T]{slice} }

// tables lists the tables in file order.
func (o *Object) tables() [tableCount]table {
	return [...]table{
		of(&o.Imports), of(&o.Symbols), of(&o.Exports), of(&o.Parts), of(&o.Refs), of(&o.Holes), of(&o.Facts),
		of(&o.Fields), of(&o.Numbers), of(&o.Globals), of(&o.Strings), of(&o.Messages), of(&o.Spans), of(&o.Layouts), of(&o.Places),
		of(&o.Code), of(&o.Mappings), of(&o.Names), of(&o.Source), of(&o.Origins),
	}
}

func bytesOf[T any](slice []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(slice))), len(slice)*int(unsafe.Sizeof(*new(T))))
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func padded(n int) int { return (n + 3) &^ 3 }

// Seal copies the tables of an object under construction into one buffer, and returns its view.
func (o *Object) Seal() *Object {
	var room [unsafe.Sizeof(*o)]byte
	var head [tablesStart]byte
	var padding [3]byte
	copy(head[:], objectMagic)
	binary.LittleEndian.PutUint32(head[4:], Version)
	copy(head[headerStart:], bytesOf(unsafe.Slice(&o.Header, 1)))
	pieces := append(make([][]byte, 0, 2+2*tableCount), room[:], head[:])
	for i, t := range o.tables() {
		table := t.bytes()
		binary.LittleEndian.PutUint32(head[headerStart+headerSize+4*i:], uint32(len(table)))
		pieces = append(pieces, table, padding[:padded(len(table))-len(table)])
	}
	buffer := bytes.Join(pieces, nil) // Unlike make, it does not clear the memory first.
	// The view lives in the buffer, where the collector does not read it: that took a thirtieth of a large
	// build. This is safe because it points nowhere else.
	sealed, data := (*Object)(unsafe.Pointer(&buffer[0])), buffer[len(room):]
	binary.LittleEndian.PutUint64(data[8:], xxh3.Hash(data[headerStart:]))
	sealed.open(data)
	return sealed
}

// Reset empties an object under construction, and keeps its memory for the next.
func (o *Object) Reset() {
	*o = Object{
		Imports: o.Imports[:0], Symbols: o.Symbols[:0], Exports: o.Exports[:0], Parts: o.Parts[:0], Refs: o.Refs[:0],
		Holes: o.Holes[:0], Facts: o.Facts[:0], Fields: o.Fields[:0], Numbers: o.Numbers[:0], Globals: o.Globals[:0], Spans: o.Spans[:0],
		Layouts: o.Layouts[:0], Places: o.Places[:0], Strings: o.Strings[:0], Code: o.Code[:0],
		Mappings: o.Mappings[:0], Names: o.Names[:0], Source: o.Source[:0],
	}
}

// AddText adds a string to an object under construction.
func (o *Object) AddText(s string) Text {
	if s == "" {
		return Text{}
	}
	o.Strings = append(o.Strings, s...)
	return Text{uint32(len(o.Strings) - len(s)), uint32(len(o.Strings))}
}

// Bytes returns a sealed or loaded object's encoding.
func (o *Object) Bytes() []byte { return o.bytes }

// Checksum identifies a sealed or loaded object's contents.
func (o *Object) Checksum() uint64 { return binary.LittleEndian.Uint64(o.bytes[8:]) }

// SameShape reports whether two objects differ only in what the link copies, such as code and
// positions, and in nothing from which it decides.
func (o *Object) SameShape(other *Object) bool {
	const shapeTables = 11
	ours, theirs := o.tables(), other.tables()
	for i := range shapeTables {
		if view(ours[i].bytes()) != view(theirs[i].bytes()) {
			return false
		}
	}
	return o.Header == other.Header && len(o.Messages)+len(other.Messages) == 0
}

// Load checks an encoded object and returns a view of it. The caller must not change data afterwards.
func Load(data []byte) (*Object, error) {
	if err := checkMagic(data, objectMagic); err != nil {
		return nil, err
	}
	if len(data) < tablesStart || binary.LittleEndian.Uint64(data[8:]) != xxh3.Hash(data[headerStart:]) {
		return nil, errDamaged
	}
	if uintptr(unsafe.Pointer(&data[0]))%4 != 0 {
		data = append([]byte(nil), data...)
	}
	o := &Object{}
	if !o.open(data) || !o.valid() {
		return nil, errDamaged
	}
	return o, nil
}

func checkMagic(data []byte, magic string) error {
	switch start := data[:min(len(data), len(magic))]; {
	case string(start) != magic[:len(start)]:
		return errors.New("jsld did not write it")
	case len(data) < 8:
		return errDamaged
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != Version {
		return fmt.Errorf("it has format version %d, and this jsld reads version %d", version, Version)
	}
	return nil
}

// open makes an object the view of an encoding, and reports whether the tables fit that.
func (o *Object) open(data []byte) bool {
	o.Header, o.bytes = *(*Header)(unsafe.Pointer(&data[headerStart])), data
	rest := data[tablesStart:]
	for i, t := range o.tables() {
		size := int(binary.LittleEndian.Uint32(data[headerStart+headerSize+4*i:]))
		if padded(size) > len(rest) || !t.point(rest[:size:size]) {
			return false
		}
		rest = rest[padded(size):]
	}
	return len(rest) == 0
}
