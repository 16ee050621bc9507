// Package sourcemap joins the source map segments of separately compiled parts.
package sourcemap

import "math/bits"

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

// AppendVLQ encodes a number.
func AppendVLQ(data []byte, value int) []byte {
	sign := uint(value) >> (bits.UintSize - 1)
	rest := ((uint(value)^-sign)+sign)<<1 | sign
	for ; rest >= 1<<10; rest >>= 5 {
		data = append(data, alphabet[rest&31|32])
	}
	more := (rest + 1<<10 - 32) >> 10
	data = append(data, alphabet[rest&31|more<<5&32], alphabet[rest>>5])
	return data[:len(data)-1+int(more)]
}
