package compile

import (
	"math"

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

	mappings []byte
	read     int
	next     segment // the first that has not been used
}

// segment says where the text at a position of a printout came from.
type segment struct {
	sourcemap.Position
	source int // an offset
	named  bool
}

func newPrintout(text []byte, chunk es.MapChunk) printout {
	p := printout{text: text, mappings: chunk.Buffer.Data}
	p.isPlain = chunk.EndState.GeneratedLine == 0 && chunk.FinalGeneratedColumn == len(text)
	p.advance()
	return p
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

// advance reads the next segment. After the last comes one that is past every position.
func (p *printout) advance() {
	data, at, next := p.mappings, p.read, &p.next
	for ; at < len(data) && (data[at] == ',' || data[at] == ';'); at++ {
		if data[at] == ';' {
			next.Position = sourcemap.Position{Line: next.Line + 1}
		}
	}
	if at == len(data) {
		next.Line, p.read = math.MaxInt32, at
		return
	}
	column, at := sourcemap.ReadVLQ(data, at)
	source, at := sourcemap.ReadVLQ(data, at+len("AA")) // The file and the line never change.
	next.Column, next.source = next.Column+column, next.source+source
	if next.named = at < len(data) && data[at] != ',' && data[at] != ';'; next.named {
		_, at = sourcemap.ReadVLQ(data, at)
	}
	p.read = at
}
