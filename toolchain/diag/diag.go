// Package diag describes errors and warnings, and prints them for people.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Severity says whether a diagnostic stops the build.
type Severity uint8

// The severities, mildest first.
const (
	Warning Severity = iota
	Error
)

func (s Severity) String() string { return [...]string{"warning", "error"}[s] }

// Location is a place in a source file. Its zero value is nowhere.
type Location struct {
	File     string
	Line     int // from 1; 0 when the whole file is meant
	Column   int // in bytes, from 0
	Length   int // in bytes
	LineText string
}

// At locates length bytes at offset in a file's text.
func At(file, text string, offset, length int) Location {
	offset = min(max(offset, 0), len(text))
	before := text[:offset]
	start := strings.LastIndexAny(before, "\r\n") + 1
	line := text[start:]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	breaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return Location{File: file, Line: breaks + 1, Column: offset - start, Length: length, LineText: line}
}

// Diagnostic is one message. It is an error value, so that code at the edges can return it.
type Diagnostic struct {
	Location
	Severity Severity
	Name     string // names a warning, so that it can be silenced or made an error
	Text     string
	Hint     string // what to do about it
}

// Errorf makes an error at a location.
func Errorf(at Location, format string, args ...any) Diagnostic {
	return Diagnostic{Location: at, Severity: Error, Text: fmt.Sprintf(format, args...)}
}

// Warnf makes a named warning at a location.
func Warnf(name string, at Location, format string, args ...any) Diagnostic {
	return Diagnostic{Location: at, Name: name, Text: fmt.Sprintf(format, args...)}
}

// WithHint adds the remedy.
func (d Diagnostic) WithHint(format string, args ...any) Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// From returns the diagnostic inside err, placed at the given location if it has none.
func From(err error, at Location) Diagnostic {
	d, ok := errors.AsType[Diagnostic](err)
	if !ok {
		d = Errorf(at, "%v", err)
	}
	if d.File == "" {
		d.Location = at
	}
	return d
}

// Error formats the diagnostic as a compiler does: the place, the message, the line, and the remedy.
func (d Diagnostic) Error() string {
	var out strings.Builder
	column := min(d.Column, len(d.LineText))
	switch {
	case d.Line > 0:
		fmt.Fprintf(&out, "%s:%d:%d: ", d.File, d.Line, utf8.RuneCountInString(d.LineText[:column])+1)
	case d.File != "":
		out.WriteString(d.File + ": ")
	}
	fmt.Fprintf(&out, "%s: %s", d.Severity, d.Text)
	if d.Name != "" {
		fmt.Fprintf(&out, " [%s]", d.Name)
	}
	if d.Line > 0 {
		line, marker := excerpt(d.LineText, column, d.Length)
		fmt.Fprintf(&out, "\n%5d | %s\n%*s | %s", d.Line, line, max(5, len(fmt.Sprint(d.Line))), "", marker)
	}
	if d.Hint != "" {
		out.WriteString("\n  " + strings.ReplaceAll(d.Hint, "\n", "\n  "))
	}
	return out.String()
}

// excerpt cuts a long line down to the part around column, and draws a marker under it.
func excerpt(line string, column, length int) (text, marker string) {
	const context = 80
	printable := func(s string) string {
		return strings.Map(func(r rune) rune { return max(r, ' ') }, strings.ToValidUTF8(s, ""))
	}
	end := min(column+length, column+context, len(line))
	before := printable(line[max(0, column-context):column])
	marked := printable(line[column:end])
	after := printable(line[end:min(len(line), end+context)])
	marker = strings.Repeat(" ", utf8.RuneCountInString(before)) + "^" +
		strings.Repeat("~", max(0, utf8.RuneCountInString(marked)-1))
	return before + marked + after, marker
}

// List is the diagnostics of a stage, in the order to show them.
type List []Diagnostic

// Failed reports whether the list holds an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// String formats the list. Errors come first, and a long list is cut.
func (l List) String() string {
	const most = 30
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, func(a, b Diagnostic) int { return int(b.Severity) - int(a.Severity) })
	var out strings.Builder
	for _, d := range sorted[:min(most, len(sorted))] {
		out.WriteString(d.Error() + "\n")
	}
	if len(sorted) > most {
		fmt.Fprintf(&out, "and %d more\n", len(sorted)-most)
	}
	return out.String()
}
