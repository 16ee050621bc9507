package project

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// globs is a set of path patterns, in which * and ? stay inside one name, ** crosses folders and
// {a,b} is a choice.
type globs []*regexp.Regexp

var globToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\*\*/|\*\*|\{[^{}]*,[^{}]*\}|.`) })

func (g *globs) add(pattern string) {
	*g = append(*g, regexp.MustCompile("(?s)^"+globExpression(strings.ToValidUTF8(pattern, "?"))+"$"))
}

func globExpression(pattern string) string {
	return globToken().ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token == "**/":
			return "(?:.*/)?"
		case token == "**":
			return ".*"
		case token == "*":
			return "[^/]*"
		case token == "?":
			return "[^/]"
		case token[0] == '{' && len(token) > 1:
			choices := strings.Split(token[1:len(token)-1], ",")
			for i, choice := range choices {
				choices[i] = globExpression(choice)
			}
			return "(?:" + strings.Join(choices, "|") + ")"
		}
		return regexp.QuoteMeta(token)
	})
}

func (g globs) match(path string) bool {
	return slices.ContainsFunc(g, func(glob *regexp.Regexp) bool { return glob.MatchString(path) })
}
