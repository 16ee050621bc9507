// Package sourcemap joins the source map segments of separately compiled parts.
package sourcemap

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

// shortNumbers holds the digits of each number that has one or two, and how many.
var shortNumbers = func() (table [2*maxShort + 1][3]byte) {
	for i := range table {
		table[i][2] = byte(len(appendLong(table[i][:0], i-maxShort)))
	}
	return table
}()

const maxShort = 511

// AppendVLQ encodes a number.
func AppendVLQ(data []byte, value int) []byte {
	if i := uint(value + maxShort); i < uint(len(shortNumbers)) {
		short := &shortNumbers[i]
		return append(data, short[0], short[1])[:len(data)+int(short[2])]
	}
	return appendLong(data, value)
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
