package compile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

var declaredEnum = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bdeclare const\s+enum\s+`) })

// defineDeclaredEnums blanks out the declare of each declare const enum. The parser would drop the
// enum, whose members tsc inlines. A trial tells the matches that are code from those in strings.
func (u *unit) defineDeclaredEnums(loader string) {
	text := u.source.Contents
	if !strings.HasPrefix(loader, "ts") || !strings.Contains(text, "declare const") {
		return
	}
	matches := declaredEnum().FindAllStringIndex(text, -1)
	if matches == nil {
		return
	}
	blanked := func() string {
		code := []byte(text)
		for _, match := range matches {
			copy(code[match[0]:], "       ")
		}
		return string(code)
	}
	trial, parsed := u.tryParse(blanked(), u.parserOptions(loader))
	if !parsed {
		return
	}
	declaredAt := map[int]bool{}
	for scopes := []*es.Scope{trial.ModuleScope}; len(scopes) > 0; scopes = append(scopes[1:], scopes[0].Children...) {
		for _, member := range scopes[0].Members {
			declaredAt[int(member.Loc.Start)] = true
		}
	}
	matches = slices.DeleteFunc(matches, func(match []int) bool { return !declaredAt[match[1]] })
	u.source.Contents = blanked()
}

// describeEnum records the constant members of a TypeScript enum, which the parser has turned into
// var E = (e => (e[e.A = 0] = "A", e.B = "b", e))(E || {}).
func (u *unit) describeEnum(symbol uint32, value es.E) {
	call, ok := value.(*es.ECall)
	if !ok || u.out.Flags&object.TypeScript == 0 || len(call.Args) != 1 {
		return
	}
	arrow, isArrow := call.Target.Data.(*es.EArrow)
	start, isBinary := call.Args[0].Data.(*es.EBinary)
	// What the parser makes has the enum's name as its place, which written code cannot.
	if !isArrow || !isBinary || start.Left.Loc != start.Right.Loc || !u.isSymbol(start.Left, u.tops[symbol].ref) {
		return
	}
	var visit func(es.Expr)
	visit = func(expr es.Expr) {
		e, ok := expr.Data.(*es.EBinary)
		if !ok {
			return
		}
		if e.Op == es.BinOpComma {
			visit(e.Left)
			visit(e.Right)
		} else if _, name, named := memberOf(e.Left); named {
			u.addEnumMember(symbol, name, e.Right)
		} else if reverse, ok := e.Left.Data.(*es.EIndex); ok {
			visit(reverse.Index)
		}
	}
	for _, stmt := range arrow.Body.Block.Stmts {
		switch s := stmt.Data.(type) {
		case *es.SExpr:
			visit(s.Value)
		case *es.SReturn:
			visit(s.ValueOrNil)
		}
	}
}

func (u *unit) addEnumMember(enum uint32, name string, value es.Expr) {
	if inlined, ok := value.Data.(*es.EInlinedEnum); ok {
		value = inlined.Value
	}
	text := ""
	if number, ok := value.Data.(*es.ENumber); ok {
		text = numberText(number.Value)
	} else if s, ok := propertyName(value); ok {
		text = jsString(s)
	}
	if text != "" {
		member := u.addSymbol(name, object.Const, es.Loc{})
		u.out.Symbols[member].Flags, u.out.Symbols[member].Value = object.Literal, u.out.AddText(text)
		u.out.Fields = append(u.out.Fields, object.Field{Name: u.out.Symbols[member].Name, Symbol: enum, Value: member})
	}
}
