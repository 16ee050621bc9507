package object

import (
	"encoding/binary"

	"rules_jsld/toolchain/diag"
)

const archiveMagic = "\x00jsa"

// Member is one object of an archive, still encoded, so that a link loads only those that it reaches.
type Member struct {
	Path string
	Data []byte
}

// EncodeArchive returns the contents of a .jso file: a magic, the version, the number of members,
// and for each its path and its data, both preceded by a length and padded to four bytes.
func EncodeArchive(members []Member) []byte {
	size := 12
	for _, m := range members {
		size += 8 + padded(len(m.Path)) + padded(len(m.Data))
	}
	data := append(make([]byte, 0, size), archiveMagic...)
	data = binary.LittleEndian.AppendUint32(data, Version)
	data = binary.LittleEndian.AppendUint32(data, uint32(len(members)))
	for _, m := range members {
		for _, field := range [][]byte{[]byte(m.Path), m.Data} {
			data = append(binary.LittleEndian.AppendUint32(data, uint32(len(field))), field...)
			data = data[:padded(len(data))]
		}
	}
	return data
}

// ReadArchive lists the members of the .jso file with the given name. They are views of data.
func ReadArchive(name string, data []byte) ([]Member, error) {
	if err := checkMagic(data, archiveMagic); err != nil {
		return nil, Unreadable(name, err)
	}
	if len(data) < 12 {
		return nil, Unreadable(name, errDamaged)
	}
	rest, ok := data[12:], true
	field := func() []byte {
		if ok = ok && len(rest) >= 4 && padded(int(binary.LittleEndian.Uint32(rest))) <= len(rest)-4; !ok {
			return nil
		}
		size := int(binary.LittleEndian.Uint32(rest))
		value := rest[4 : 4+size : 4+size]
		rest = rest[4+padded(size):]
		return value
	}
	var members []Member
	for count := binary.LittleEndian.Uint32(data[8:]); count > 0 && ok; count-- {
		members = append(members, Member{Path: view(field()), Data: field()})
	}
	if !ok || len(rest) > 0 {
		return nil, Unreadable(name, errDamaged)
	}
	return members, nil
}

// Unreadable explains an error from Load in the file with the given name.
func Unreadable(name string, err error) error {
	return diag.Errorf(diag.Location{File: name}, "cannot read this object file: %v", err).
		WithHint("Delete it and build again. If it comes back, clear the disk or remote cache that supplied it.")
}
