package sourcemap

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Index finds the position of any offset in a text. It is quickest for one near the last.
type Index struct {
	marks []mark // one more than there are runs, to end the last
	at    int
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
	x.marks, x.at = append(marks, mark{offset: int32(len(text) + 1)}), 0
}

func (m mark) position(offset int) Position {
	return Position{int(m.line), int(m.column) + offset - int(m.offset)}
}

// Position returns the position of an offset, which is at most the text's length.
func (x *Index) Position(offset int) Position {
	if offset < int(x.marks[x.at].offset) || offset >= int(x.marks[x.at+1].offset) {
		x.seek(int32(offset))
	}
	return x.marks[x.at].position(offset)
}

func (x *Index) seek(offset int32) {
	const near = 48
	marks, at := x.marks, x.at
	if marks[max(at-near, 0)].offset > offset || marks[min(at+near, len(marks)-1)].offset <= offset {
		at = sort.Search(len(marks), func(i int) bool { return marks[i].offset > offset }) - 1
	}
	for marks[at].offset > offset {
		at--
	}
	for marks[at+1].offset <= offset {
		at++
	}
	x.at = at
}
