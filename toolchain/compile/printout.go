package compile

import (
	"bytes"
	"math"
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/sourcemap"
)

// A printer searches a table for the line of every source map segment, and quotes each name anew for
// each call, which together take a tenth of a build. So it is told that the source is one line, in which
// a column is an offset, and that all that it renames had one name. addMappings fills in the truth.
var oneLine = make([]es.LineOffsetTable, 1)

const someName = "?"

// printout is a printer's output, which is read once from start to end.
type printout struct {
	text     []byte
	isPlain  bool // it is one line of ASCII, where an offset is a column
	counted  int  // the offset that position is for
	position sourcemap.Position
	segments []segment // those that have not been taken, and then one that is past every position
}

// segment says where the text at a position of a printout came from.
type segment struct {
	sourcemap.Position
	source int32 // an offset
	named  bool
}

func (u *unit) newPrintout(text []byte, chunk es.MapChunk) printout {
	most := bytes.Count(chunk.Buffer.Data, []byte(",")) + chunk.EndState.GeneratedLine + 2
	u.segments = appendSegments(slices.Grow(u.segments[:0], most), append(chunk.Buffer.Data, ';'))
	isPlain := chunk.EndState.GeneratedLine == 0 && chunk.FinalGeneratedColumn == len(text)
	return printout{text: text, isPlain: isPlain, segments: u.segments}
}

// appendSegments decodes a printer's mappings, which end in a semicolon.
func appendSegments(list []segment, data []byte) []segment {
	var next segment
	for at := 0; at < len(data); at++ {
		if data[at] != ';' {
			var column, source int
			column, at = sourcemap.ReadVLQ(data, at)
			source, at = sourcemap.ReadVLQ(data, at+len("AA")) // The file and the line never change.
			next.Column, next.source, next.named = next.Column+column, next.source+int32(source), data[at] > ';'
			// A script has only one name, so its field has one digit. Stepping over that takes no branch.
			for at += int(data[at] >> 6); data[at] != ',' && data[at] != ';'; {
				at++
			}
			list = append(list, next)
		}
		if data[at] == ';' {
			next.Position = sourcemap.Position{Line: next.Line + 1}
		}
	}
	return append(list, segment{Position: sourcemap.Position{Line: math.MaxInt32}})
}

// positionOf returns the position of an offset, which is not before the last one asked for.
func (p *printout) positionOf(offset int) sourcemap.Position {
	if p.isPlain {
		return sourcemap.Position{Column: offset}
	}
	sourcemap.Advance(&p.position, p.text[p.counted:offset])
	p.counted = offset
	return p.position
}
