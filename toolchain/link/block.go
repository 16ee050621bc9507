package link

import (
	"slices"

	"rules_jsld/toolchain/object"
)

// block collects statements. When minifying, it joins neighbouring declarations.
type block struct {
	*program
	code       snippet
	unfinished bool   // the last statement still needs its semicolon
	keyword    string // if that statement is a declaration
}

func (p *program) newBlock() *block { return &block{program: p} }

// add doubles the room when it must, where append would copy a long list many more times.
func (b *block) add(pieces ...piece) {
	if len(b.code)+len(pieces) > cap(b.code) {
		b.code = slices.Grow(b.code, max(len(b.code), len(pieces)+8))
	}
	b.code = append(b.code, pieces...)
}

func (b *block) text(text string) {
	if text != "" {
		b.add(piece{text: text})
	}
}

func (b *block) finish() {
	if b.unfinished {
		b.text(b.terminator)
	}
	b.unfinished, b.keyword = false, ""
}

// statement adds one that needs a semicolon.
func (b *block) statement(template string, args ...any) {
	b.finish()
	b.add(b.js(template, args...)...)
	b.unfinished = true
}

// raw adds whole statements.
func (b *block) raw(code snippet) {
	if len(code) > 0 {
		b.finish()
		b.add(code...)
	}
}

// open returns what starts the next declarator: its keyword, or a comma.
func (b *block) open(keyword string) string {
	if b.opts.Minify && b.keyword == keyword {
		return ","
	}
	b.finish()
	b.unfinished, b.keyword = true, keyword
	return keyword
}

// declare adds a var, with a value unless that is nil.
func (b *block) declare(s symbol, value snippet) {
	b.text(b.open("var "))
	if b.add(piece{symbol: s}); value != nil {
		b.text(b.spaced("~=~"))
		b.add(value...)
	}
}

// part adds a part as it was written.
func (b *block) part(m *module, index int32) {
	part := &m.Object.Parts[index]
	var keyword string
	switch part.Kind {
	case object.VarDecl:
		keyword = b.open("var ")
	case object.LetDecl, object.ConstDecl:
		// Assignments to constants have been dealt with, except for those that eval makes.
		if part.Kind == object.ConstDecl && (!b.opts.Minify || b.flags(m.firstDeclared(part))&object.Pinned != 0) {
			keyword = b.open("const ")
		} else {
			keyword = b.open("let ")
		}
	default:
		if b.finish(); part.Flags&object.Arrowable != 0 {
			keyword = "function "
		}
		b.unfinished = part.Flags&object.Terminated == 0
	}
	if b.opts.Minify && part.Flags&object.Pattern != 0 && keyword != "," {
		keyword = keyword[:len(keyword)-1]
	}
	if b.add(piece{module: m, part: index, text: keyword}); !b.unfinished && !b.opts.Minify {
		b.text("\n")
	}
}

// firstDeclared returns the first symbol that a part declares, or none.
func (m *module) firstDeclared(part *object.Part) symbol {
	if part.Declares.Len() == 0 {
		return 0
	}
	return m.symbol(m.Object.Numbers[part.Declares.Start])
}

// statements returns the code, for others to follow.
func (b *block) statements() snippet {
	b.finish()
	return b.code
}

// body returns the code, for a closing brace to follow.
func (b *block) body() snippet {
	if b.opts.Minify {
		return b.code
	}
	return b.statements()
}
