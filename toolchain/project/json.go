package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/tailscale/hujson"

	"rules_jsld/toolchain/diag"
)

// Value is a value in a JSON file that is known to be valid. It is decoded only when asked, since
// a bundle reads a few lines of a package.json that may have thousands. It keeps its key order,
// which exports maps depend on, and its place, for messages. The zero Value is Missing.
type Value struct {
	file       *file
	start, end int
}

type file struct {
	path   string
	source string // as written
	json   string // with comments and trailing commas blanked, so at the same offsets
}

// Kind is the type of a Value.
type Kind uint8

// The kinds of value.
const (
	Missing Kind = iota
	Null
	False
	True
	Number
	String
	Array
	Object
)

const byteOrderMark = "\uFEFF"

// parseJSON reads a file that holds one object in standard JSON.
func parseJSON(path string, data []byte) (Value, error) {
	source := strings.TrimPrefix(string(data), byteOrderMark)
	return parseObject(&file{path, source, source}, data[len(data)-len(source):])
}

// parseJSONC also allows comments, trailing commas and a file with no value, as TypeScript does.
func parseJSONC(path string, data []byte) (Value, error) {
	source := strings.TrimPrefix(string(data), byteOrderMark)
	if hujson.Extra(source + "\n").IsValid() {
		source += "\n{}"
	}
	standard, err := hujson.Standardize([]byte(source + "\n")) // The newline ends a last comment.
	if err != nil {
		// hujson gives the place only in its message.
		var line, column, offset int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		for range line - 1 {
			offset += strings.IndexByte(source[offset:], '\n') + 1
		}
		if line > strings.Count(source, "\n")+1 {
			offset = len(source)
		}
		return Value{}, syntaxError(diag.At(path, source, offset+column-1, 1), errors.Unwrap(err))
	}
	return parseObject(&file{path, source, string(standard)}, standard)
}

func parseObject(f *file, data []byte) (Value, error) {
	if !json.Valid(data) {
		err, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(any)))
		return Value{}, syntaxError(diag.At(f.path, f.source, int(err.Offset)-1, 1), err)
	}
	root := Value{f, f.skipGap(0), len(strings.TrimRight(f.json, " \t\r\n"))}
	if root.Kind() != Object {
		return Value{}, diag.Errorf(root.Location(), "this file must hold a JSON object").
			WithHint("Put its fields between { and }.")
	}
	return root, nil
}

func syntaxError(at diag.Location, err error) error {
	return diag.Errorf(at, "invalid JSON: %v", err).
		WithHint("Look for a missing or extra comma, quote or bracket here or just before.")
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.file == nil {
		return Missing
	}
	switch v.file.json[v.start] {
	case 'n':
		return Null
	case 'f':
		return False
	case 't':
		return True
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// IsSet reports whether the value is neither missing nor null.
func (v Value) IsSet() bool { return v.Kind() > Null }

// Text returns a string's text, and "" for any other kind.
func (v Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	quoted := v.file.json[v.start:v.end]
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // The file is valid.
	return text
}

// Location returns where the value is.
func (v Value) Location() diag.Location {
	return diag.At(v.file.path, v.file.source, v.start, v.end-v.start)
}

// Items yields an array's items, and nothing for any other kind.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		for at := v.file.skipGap(v.start + 1); at < v.end-1; {
			item := v.file.valueAt(at)
			if !yield(item) {
				return
			}
			at = v.file.skipGap(item.end)
		}
	}
}

// Members yields an object's keys and values in the order written, and nothing for any other kind.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for at := v.file.skipGap(v.start + 1); at < v.end-1; {
			key := v.file.valueAt(at)
			value := v.file.valueAt(v.file.skipGap(key.end))
			if !yield(key.Text(), value) {
				return
			}
			at = v.file.skipGap(value.end)
		}
	}
}

// skipGap passes the spaces and separators between two values.
func (f *file) skipGap(at int) int {
	for f.json[at] <= ' ' || f.json[at] == ',' || f.json[at] == ':' {
		at++
	}
	return at
}

// valueAt finds the end of the value that starts at an offset inside the root object.
func (f *file) valueAt(start int) Value {
	text := f.json
	if c := text[start]; c != '"' && c != '[' && c != '{' {
		return Value{f, start, start + strings.IndexAny(text[start:], ",]} \t\r\n")}
	}
	for at, depth := start, 0; ; at++ {
		switch text[at] {
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 {
			return Value{f, start, at + 1}
		}
	}
}
