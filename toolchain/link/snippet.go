package link

import (
	"slices"
	"strconv"
	"strings"
)

// piece is one element of a chunk's text: fixed text, a symbol, a part of an object, or text that
// is known only once symbols and files have names.
type piece struct {
	text    string // for a part, what fills its keyword's hole
	symbol  symbol
	part    int32
	module  *module // set for a part
	late    late
	isArrow bool // the part is a function, to be spelled as an arrow
}

// late gives text for the chunk that it is written in.
type late func(*chunk) string

// snippet is code that the link writes itself.
type snippet []piece

// js makes a snippet from a template. Each % takes the next argument: a symbol, a snippet, a late,
// or a string or number to copy. Unless minifying, ~ is a space and a line break is kept.
func (p *program) js(template string, args ...any) snippet {
	length := 2*len(args) + 1
	for _, arg := range args {
		if inner, ok := arg.(snippet); ok {
			length += len(inner)
		}
	}
	code := make(snippet, 0, length)
	for {
		text, rest, hasArgument := strings.Cut(template, "%")
		if text = p.spaced(text); text != "" {
			code = append(code, piece{text: text})
		}
		if !hasArgument {
			return slices.Clip(code)
		}
		switch arg := args[0].(type) {
		case symbol:
			code = append(code, piece{symbol: arg})
		case snippet:
			code = append(code, arg...)
		case late:
			code = append(code, piece{late: arg})
		case int:
			code = append(code, piece{text: strconv.Itoa(arg)})
		default:
			code = append(code, piece{text: arg.(string)})
		}
		template, args = rest, args[1:]
	}
}

func (p *program) spaced(text string) string {
	if !p.opts.Minify {
		return strings.ReplaceAll(text, "~", " ")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "~", ""), "\n", "")
}

// list joins snippets with commas.
func (p *program) list(items []snippet) (code snippet) {
	length := 0
	for _, item := range items {
		length += len(item) + 1
	}
	code = slices.Grow(code, length)
	comma := piece{text: p.spaced(",~")}
	for i, item := range items {
		if i > 0 {
			code = append(code, comma)
		}
		code = append(code, item...)
	}
	return code
}
