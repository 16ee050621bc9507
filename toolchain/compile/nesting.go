package compile

import (
	"runtime/debug"
	"strings"
)

// The parsers recurse, and Go cannot recover from running out of stack: one file would end a whole
// worker. So a quick scan, which need only be roughly right about where strings are, refuses what is
// nested far beyond anything that an engine would run.
const (
	maxBrackets = 5000   // open at once
	maxTokens   = 100000 // in the expressions and statements that are open at once
)

func init() { debug.SetMaxStack(2 << 30) }

// tooDeep returns the offset at which text passes a limit on nesting, or -1.
func tooDeep(text string) int {
	if len(text) <= maxBrackets ||
		len(text) <= maxTokens/2 && strings.Count(text, "(")+strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, "?") <= maxBrackets {
		return -1
	}
	type level struct {
		base, elses int // those of the level around it
		inTemplate  bool
	}
	var open []level
	tokens, base, elses := 0, 0, 0
	afterValue, mayEnd := false, false
	for i := 0; i < len(text); i++ {
		c, wasValue := text[i], afterValue
		switch {
		case c <= ' ':
			mayEnd = mayEnd || c == '\n' && afterValue
			continue
		case c == '/' && strings.HasPrefix(text[i:], "//"):
			i = skipPast(text, i, "\n") - 1
			continue
		case c == '/' && strings.HasPrefix(text[i:], "/*"):
			i = skipPast(text, i+2, "*/")
			continue
		case wordBytes[c]:
			start := i
			for i+1 < len(text) && wordBytes[text[i+1]] {
				i++
			}
			// A word after a block or on a new line starts a statement, but else goes on with the last.
			if word := text[start : i+1]; word == "else" {
				elses++
				tokens = max(tokens, base+8*elses)
			} else if mayEnd || tokens == base {
				tokens, elses = base, 0
			}
			afterValue = text[start:i+1] != "return"
		case c == '"', c == '\'', c == '/' && !wasValue && text[max(i-1, 0)] != '<':
			i, afterValue = endOfLiteral(text, i), true
		case c == ',', c == ';', c == '>' && text[max(i-1, 0)] == '/', c == '/' && text[max(i-1, 0)] == '<':
			tokens, afterValue, mayEnd = base, false, false
			continue
		case c == '(', c == '[', c == '{':
			open, base, afterValue = append(open, level{base, elses, false}), tokens+1, false
		case c == ')', c == ']', c == '}', c == '`':
			resumes := c == '`'
			if last := len(open) - 1; !resumes && last >= 0 {
				tokens, base, elses, resumes, open = base, open[last].base, open[last].elses, open[last].inTemplate, open[:last]
			}
			if afterValue = true; resumes {
				if i = endOfLiteral(text, i); i < len(text) && text[i] == '{' {
					open, base, afterValue = append(open, level{base, elses, true}), tokens+1, false
				}
			}
		case c == '?':
			tokens, afterValue = tokens+16, false // The minifier takes quadratic time over a chain of conditionals.
		default:
			afterValue = false
		}
		mayEnd = c == '}'
		if tokens++; len(open) > maxBrackets || tokens > maxTokens {
			return min(i, len(text))
		}
	}
	return -1
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
	}
	return table
}()

// skipPast returns the offset of the last byte of the next end marker, or the text's length.
func skipPast(text string, from int, end string) int {
	if at := strings.Index(text[from:], end); at >= 0 {
		return from + at + len(end) - 1
	}
	return len(text)
}

// endOfLiteral returns where the string, regular expression or piece of a template that starts at
// an offset ends. Only a template goes on past its line, so that a mistake here does not spread.
func endOfLiteral(text string, start int) int {
	end := text[start]
	isTemplate := end == '`' || end == '}'
	if isTemplate {
		end = '`'
	}
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == end, c == '\n' && !isTemplate, isTemplate && c == '{' && text[i-1] == '$':
			return i
		}
	}
	return len(text)
}
