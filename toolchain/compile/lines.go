package compile

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// lineTables returns what a printer needs to write source map segments, or nil if none are wanted.
func (u *unit) lineTables(lines int32) []es.LineOffsetTable {
	if !u.profile.Maps() || u.unmapped {
		return nil
	}
	u.out.Flags |= object.Mapped
	return lineTablesOf(u.source.Contents, lines)
}

// plainLine has the layout of a LineOffsetTable, whose fields are private. A test holds the two together.
type plainLine struct {
	_     []int32
	_     int32
	start int32
}

// lineTablesOf finds the lines of most files without decoding them, which saves 3% of a build.
func lineTablesOf(text string, lines int32) []es.LineOffsetTable {
	if strings.Contains(text, "\r") || !isASCII(text) {
		return es.GenerateLineOffsetTables(text, lines)
	}
	tables := make([]es.LineOffsetTable, strings.Count(text, "\n")+1)
	start := 0
	for i := range tables {
		(*plainLine)(unsafe.Pointer(&tables[i])).start = int32(start)
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	return tables
}

func isASCII(text string) bool {
	var bits byte
	for ; len(text) >= 8; text = text[8:] {
		bits |= text[0] | text[1] | text[2] | text[3] | text[4] | text[5] | text[6] | text[7]
	}
	for i := range len(text) {
		bits |= text[i]
	}
	return bits < utf8.RuneSelf
}
