package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// wrapFormat writes the file of a cjs, iife or umd entry around its statements.
func (l *layout) wrapFormat(c *chunk, file, body *block) {
	if l.opts.Format == "cjs" {
		file.raw(body.statements())
		return
	}
	code, hasExports := body.body(), len(c.public)+len(c.loader.root().stars) > 0
	if hasExports || l.opts.Format == "umd" || l.opts.GlobalName != "" {
		code = l.js("var module~=~{~exports:~{}~},~exports~=~module.exports;\n(()~=>~{\n%})();\nreturn module.exports", code)
	}
	if l.opts.Format == "iife" {
		file.statement("%(()~=>~{\n%})()", l.globalTarget(c), code)
		l.checkGlobals()
		return
	}
	var names, globals []string
	for _, path := range slices.Sorted(maps.Keys(l.externals)) {
		if l.externals[path].Kind != resolve.Builtin {
			names = append(names, ","+spell.Quote(path))
			globals = append(globals, spell.Quote(path)+l.spaced(":~")+"globalThis"+spell.Dots(cmp.Or(l.opts.Globals[path], path)))
		}
	}
	file.statement(`(factory~=>~typeof exports~==~"object"~&&~typeof module~==~"object"~?~module.exports~=~factory(require)~:`+
		`~typeof define~==~"function"~&&~define.amd~?~define(["require"%],~factory)~:~%factory(name~=>~({~%~})[name]))(require~=>~{`+"\n%})",
		strings.Join(names, ""), l.globalTarget(c), strings.Join(globals, l.spaced(",~")), code)
	l.checkGlobals()
}

// globalTarget is the start of the assignment to the global name, which makes the objects on its way.
func (l *layout) globalTarget(c *chunk) string {
	if l.opts.GlobalName == "" {
		return ""
	}
	names := strings.Split(strings.ReplaceAll(l.opts.GlobalName, "[name]", c.loader.root().name), ".")
	target, path := "globalThis", "globalThis"
	for _, name := range names[:len(names)-1] {
		path += spell.Dot(name)
		target = "(" + target + spell.Dot(name) + l.spaced("~=~") + path + l.spaced("~||~{})")
	}
	return target + spell.Dot(names[len(names)-1]) + l.spaced("~=~")
}

func (l *layout) checkGlobals() {
	for _, m := range l.modules {
		if cmp.Or(m.wraps, m).form == external && l.included[m.id] && l.opts.Platform == "browser" && l.opts.Globals[m.Path] == "" {
			l.report(diag.Warnf("missing-global", diag.Location{}, "no global variable is named for the external %q, and a page has no require()", m.Path).
				WithHint("Name one in globals, as %s=Name.", m.Path))
		}
	}
}
