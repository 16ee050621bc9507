package sourcemap

import (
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
	marks, line := append(x.marks[:0], mark{}), int32(0)
	for offset := 0; offset < len(text); {
		// Most text is passed over by searches, which take many bytes at a time.
		plain := text[offset : offset+asciiPrefix(text[offset:])]
		hasReturn := strings.Contains(plain, "\r")
		for rest := plain; ; {
			end := strings.IndexByte(rest, '\n')
			if hasReturn {
				end = strings.IndexAny(rest, "\r\n")
			}
			if end < 0 {
				break
			}
			if strings.HasPrefix(rest[end:], "\r\n") {
				end++
			}
			rest, line = rest[end+1:], line+1
			marks = append(marks, mark{int32(offset + len(plain) - len(rest)), line, 0})
		}
		if offset += len(plain); offset < len(text) {
			_, size := utf8.DecodeRuneInString(text[offset:])
			at := marks[len(marks)-1].position(offset)
			Advance(&at, text[offset:offset+size])
			offset, line = offset+size, int32(at.Line)
			marks = append(marks, mark{int32(offset), line, int32(at.Column)})
		}
	}
	x.marks = marks
	x.fillBlocks(len(text)>>6 + 1)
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
