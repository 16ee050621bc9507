package sourcemap

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// Index finds the position of any offset in a text. It counts where a search would branch.
type Index struct {
	marks  []mark
	blocks []block
}

// block tells which marks are in 64 bytes of the text. The text's first mark is not counted.
type block struct {
	starts  uint64 // a bit for each byte
	earlier int    // how many the blocks before it have
}

// mark starts a run of the text in which each byte is one column.
type mark struct{ offset, line, column int32 }

// Reset makes the index that of a text of valid UTF-8, and keeps its memory.
func (x *Index) Reset(text string) {
	marks := append(x.marks[:0], mark{})
	for start := 0; start < len(text); start += 64 {
		for odd := oddBytes(text[start:]); odd != 0; odd &= odd - 1 {
			offset, last := start+bits.TrailingZeros64(odd), marks[len(marks)-1]
			if text[offset] == '\n' {
				marks = append(marks, mark{int32(offset + 1), last.line + 1, 0})
			} else if utf8.RuneStart(text[offset]) && !strings.HasPrefix(text[offset:], "\r\n") {
				_, size := utf8.DecodeRuneInString(text[offset:])
				at := last.position(offset)
				Advance(&at, text[offset:offset+size])
				marks = append(marks, mark{int32(offset + size), int32(at.Line), int32(at.Column)})
			}
		}
	}
	x.marks = marks
	x.fillBlocks(len(text)>>6 + 1)
}

// oddBytes has a bit for each of a text's first 64 bytes that is from \n to \r, or is not ASCII.
func oddBytes(text string) (odd uint64) {
	const each, gather = 0x0101010101010101, 0x0002040810204081
	var block [64]byte
	copy(block[:], text)
	for i := 0; i < len(block); i += 8 {
		word := binary.LittleEndian.Uint64(block[i:])
		low := word & (0x7F * each)
		// Adding to a byte's low bits carries into its top one from some value up.
		top := ((low+(0x80-'\n')*each)&^(low+(0x7F-'\r')*each) | word) & (0x80 * each)
		odd |= top * gather >> 56 << i
	}
	return odd
}

func (x *Index) fillBlocks(count int) {
	blocks, earlier := slices.Grow(x.blocks[:0], count)[:count], 0
	clear(blocks)
	for _, m := range x.marks[1:] {
		blocks[m.offset>>6].starts |= 1 << (m.offset & 63)
	}
	for i := range blocks {
		blocks[i].earlier, earlier = earlier, earlier+bits.OnesCount64(blocks[i].starts)
	}
	x.blocks = blocks
}

func (m mark) position(offset int) Position {
	return Position{int(m.line), int(m.column) + offset - int(m.offset)}
}

// Position returns the position of an offset, which is at most the text's length.
func (x *Index) Position(offset int) Position {
	b := &x.blocks[offset>>6]
	return x.marks[b.earlier+bits.OnesCount64(b.starts<<(^offset&63))].position(offset)
}
