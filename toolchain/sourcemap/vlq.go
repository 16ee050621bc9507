// Package sourcemap joins the source map segments of separately compiled parts.
package sourcemap

import "encoding/binary"

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var digits = func() (table [256]byte) {
	for i := range len(alphabet) {
		table[alphabet[i]] = byte(i)
	}
	return table
}()

// Most numbers have one digit or two, and no processor can predict which. So they take no branch.

// ReadVLQ decodes the number at offset at, and returns the offset after it.
func ReadVLQ(data []byte, at int) (value, next int) {
	if at+1 < len(data) && digits[data[at]]&digits[data[at+1]]&32 == 0 {
		first, second := int(digits[data[at]]), int(digits[data[at+1]])
		more := first >> 5
		return signed(first&31 | second<<5&-more), at + 1 + more
	}
	for shift := 0; at < len(data); shift += 5 {
		digit := digits[data[at]]
		at++
		value |= int(digit&31) << shift
		if digit&32 == 0 {
			break
		}
	}
	return signed(value), at
}

// signed takes the lowest bit for the sign.
func signed(value int) int { return (value>>1 ^ -(value & 1)) + value&1 }

// shortNumbers holds the digits of each number that has one or two, and how many bits they take.
var shortNumbers = func() (table [2 * shortLimit]struct{ digits, bits uint16 }) {
	for i := range table {
		var text [2]byte
		size := len(appendLong(text[:0], i-shortLimit+1))
		table[i].digits, table[i].bits = binary.LittleEndian.Uint16(text[:]), uint16(8*size)
	}
	return table
}()

const shortLimit = 256

// AppendVLQ encodes a number.
func AppendVLQ(data []byte, value int) []byte {
	if i := uint(value + shortLimit - 1); i < 2*shortLimit {
		short := shortNumbers[i]
		return binary.LittleEndian.AppendUint16(data, short.digits)[:len(data)+int(short.bits>>3)]
	}
	return appendLong(data, value)
}

// AppendSegment encodes the four numbers that a segment starts with.
func AppendSegment(data []byte, column, source, sourceLine, sourceColumn int) []byte {
	const bias = shortLimit - 1
	i, j, k, l := uint(column+bias), uint(source+bias), uint(sourceLine+bias), uint(sourceColumn+bias)
	if i|j|k|l >= 2*shortLimit {
		return appendLong(appendLong(appendLong(appendLong(data, column), source), sourceLine), sourceColumn)
	}
	a, b, c, d := shortNumbers[i], shortNumbers[j], shortNumbers[k], shortNumbers[l]
	word := uint64(a.digits) | (uint64(b.digits)|(uint64(c.digits)|uint64(d.digits)<<(c.bits&31))<<(b.bits&31))<<(a.bits&31)
	return binary.LittleEndian.AppendUint64(data, word)[:len(data)+int(a.bits+b.bits+c.bits+d.bits)>>3]
}

func appendLong(data []byte, value int) []byte {
	rest := uint(value) << 1
	if value < 0 {
		rest = uint(-value)<<1 | 1
	}
	for ; rest > 31; rest >>= 5 {
		data = append(data, alphabet[rest&31|32])
	}
	return append(data, alphabet[rest])
}
