// Package sourcemap joins the source map segments of separately compiled parts.
package sourcemap

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var digits = func() (table [256]byte) {
	for i := range len(alphabet) {
		table[alphabet[i]] = byte(i)
	}
	return table
}()

// ReadVLQ decodes the number at offset at, and returns the offset after it.
func ReadVLQ(data []byte, at int) (value, next int) {
	for shift := 0; at < len(data); shift += 5 {
		digit := digits[data[at]]
		at++
		value |= int(digit&31) << shift
		if digit&32 == 0 {
			break
		}
	}
	if value&1 != 0 {
		return -(value >> 1), at
	}
	return value >> 1, at
}

// AppendVLQ encodes a number.
func AppendVLQ(data []byte, value int) []byte {
	rest := uint(value) << 1
	if value < 0 {
		rest = uint(-value)<<1 | 1
	}
	for ; rest > 31; rest >>= 5 {
		data = append(data, alphabet[rest&31|32])
	}
	return append(data, alphabet[rest])
}
