package sourcemap

import "unicode/utf8"

// Position is a place in text as source maps count it: lines from 0, and columns in UTF-16 units.
type Position struct{ Line, Column int }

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

const hex = "0123456789abcdef"

// escapes holds the letter after the backslash for each byte that a JSON string cannot hold.
var escapes = func() (table [256]byte) {
	for c := range ' ' {
		table[c] = 'u'
	}
	table['"'], table['\\'], table['\n'], table['\r'], table['\t'] = '"', '\\', 'n', 'r', 't'
	return table
}()

// AppendQuoted appends valid UTF-8 text as a JSON string. Every byte of every source passes through
// here, and encoding/json takes several times as long.
func AppendQuoted(data []byte, text string) []byte {
	data = append(data, '"')
	start := 0
	for i := range len(text) {
		c := text[i]
		if escapes[c] == 0 {
			continue
		}
		data = append(append(data, text[start:i]...), '\\', escapes[c])
		if escapes[c] == 'u' {
			data = append(data, '0', '0', hex[c>>4], hex[c&15])
		}
		start = i + 1
	}
	return append(append(data, text[start:]...), '"')
}
