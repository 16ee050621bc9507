package sourcemap

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
)

// Position is a place in text as source maps count it: lines from 0, and columns in UTF-16 units.
type Position struct{ Line, Column int }

// Before reports whether a position comes before another.
func (p Position) Before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Column < other.Column
}

// Advance moves the position past some text.
func Advance[T string | []byte](p *Position, text T) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c > '\r' && c < utf8.RuneSelf:
			p.Column++
		case c == '\n', c == '\r' && (i+1 == len(text) || text[i+1] != '\n'),
			c == 0xE2 && i+2 < len(text) && text[i+1] == 0x80 && text[i+2]&^1 == 0xA8: // U+2028 and U+2029
			p.Line, p.Column = p.Line+1, 0
		case c&0xF8 == 0xF0:
			p.Column += 2
		case c&0xC0 != 0x80:
			p.Column++
		}
	}
}

// spellings holds each byte as a JSON string spells it, and in its own last byte how long that is.
var spellings = func() (table [256]uint64) {
	const hex = "0123456789abcdef"
	short := map[int]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}
	for c := range table {
		spelling := [8]byte{byte(c), 7: 1}
		if short[c] != 0 {
			spelling = [8]byte{'\\', short[c], 7: 2}
		} else if c < ' ' {
			spelling = [8]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15], 7: 6}
		}
		table[c] = binary.LittleEndian.Uint64(spelling[:])
	}
	return table
}()

// AppendQuoted appends valid UTF-8 text as a JSON string. Every byte of every source passes through
// here, and encoding/json takes several times as long.
func AppendQuoted(data []byte, text string) []byte {
	const step = 1024
	data = append(data, '"')
	for start := 0; start < len(text); start += step {
		run, end := text[start:min(start+step, len(text))], len(data)
		data = slices.Grow(data, 6*len(run)+8)
		room := data[:cap(data)]
		for i := range len(run) {
			spelling := spellings[run[i]]
			binary.LittleEndian.PutUint64(room[end:end+8], spelling)
			end += int(spelling >> 56)
		}
		data = room[:end]
	}
	return append(data, '"')
}
