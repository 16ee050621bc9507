// Package spell writes the small pieces of text that both links need: literals, names, URLs and hashes.
package spell

import (
	"encoding/base32"
	"encoding/binary"
	"net/url"
	"strings"
	"unicode"

	es "github.com/evanw/esbuild/jsld"
	"github.com/zeebo/xxh3"

	"rules_jsld/toolchain/sourcemap"
)

var lineSeparators = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)

// JSON spells JSON as JavaScript, where older engines allow no line separator in a string.
func JSON(text string) string { return lineSeparators.Replace(text) }

// Quote makes a string literal, for JavaScript or JSON.
func Quote(text string) string {
	return JSON(string(sourcemap.AppendQuoted(nil, strings.ToValidUTF8(text, "\uFFFD"))))
}

// Variable makes a variable's name, in ASCII, out of any text.
func Variable(text string) string {
	name := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !es.IsIdentifierContinue(r) }), "_")
	if !es.IsIdentifier(name) {
		return "_" + name
	}
	return name
}

// Dot spells reading a property.
func Dot(name string) string {
	if es.IsIdentifier(name) {
		return "." + name
	}
	return "[" + Quote(name) + "]"
}

// Dots spells reading a.b.c from an object.
func Dots(path string) (code string) {
	for name := range strings.SplitSeq(path, ".") {
		code += Dot(name)
	}
	return code
}

// Export spells a name in an import or export clause.
func Export(name string) string {
	if es.IsIdentifier(name) {
		return name
	}
	return Quote(name)
}

// Key spells a property in an object literal.
func Key(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return Export(name)
}

// URLPath spells a file's path as part of a URL.
func URLPath(file string) string {
	return strings.TrimPrefix((&url.URL{Path: "/" + file}).EscapedPath(), "/")
}

// Lower case, since file systems may not tell cases apart.
var hashEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// Hash is the hash that file names have.
func Hash(pieces ...[]byte) string {
	var digest xxh3.Hasher
	for _, piece := range pieces {
		_, _ = digest.Write(piece)
	}
	return hashEncoding.EncodeToString(binary.LittleEndian.AppendUint64(nil, digest.Sum64())[:5])
}
