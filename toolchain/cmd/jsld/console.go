package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/report"
)

// console is where a command writes. Results go to out, and all that is for people to err.
type console struct {
	out, err           io.Writer
	terminal, coloured bool // of err
}

func standardConsole() console {
	info, err := os.Stderr.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0 && os.Getenv("TERM") != "dumb"
	return console{os.Stdout, os.Stderr, terminal, terminal && os.Getenv("NO_COLOR") == ""}
}

// The styles of a terminal.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
)

func (c console) paint(style, text string) string {
	if !c.coloured {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// report prints diagnostics, and returns the exit code that they call for.
func (c console) report(problems diag.List) int {
	text := problems.String()
	if c.coloured && text != "" {
		for pattern, style := range map[string]string{`(^|^\S.*?: )(error:)`: red, `(^|^\S.*?: )(warning:)`: yellow, `(^ +\| +)(\^~*)$`: green} {
			text = regexp.MustCompile("(?m)"+pattern).ReplaceAllString(text, "${1}"+c.paint(style, "${2}"))
		}
	}
	if fmt.Fprint(c.err, text); problems.Failed() {
		return failed
	}
	return succeeded
}

func (c console) fail(err error) int { return c.report(diag.List{diag.From(err, diag.Location{})}) }

func (c console) misuse(command, problem string) int {
	fmt.Fprintf(c.err, "%s %s\n  Run jsld %s --help to see how it is used.\n", c.paint(red, "error:"), problem, command)
	return misused
}

// summarise lists the largest of the files that were written. Source maps only count towards the total.
func (c console) summarise(files []*link.File, outcome string) {
	const most = 10
	total, width := 0, 0
	var listed []*link.File
	for _, f := range files {
		if total += f.Size(); !strings.HasSuffix(f.Path, ".map") {
			listed = append(listed, f)
		}
	}
	slices.SortStableFunc(listed, func(a, b *link.File) int { return cmp.Compare(b.Size(), a.Size()) })
	listed = listed[:min(most, len(listed))]
	for _, f := range listed {
		width = max(width, len(f.Path))
	}
	var text strings.Builder
	for _, f := range listed {
		fmt.Fprintf(&text, "  %s  %9s\n", c.paint(bold, fmt.Sprintf("%-*s", width, f.Path)), report.Size(f.Size()))
	}
	fmt.Fprintf(c.err, "%s%s\n", &text, c.paint(faint, fmt.Sprintf("Wrote %s, %s, %s.", count(len(files), "file"), report.Size(total), outcome)))
}

func atThisTime() string { return "at " + time.Now().Format(time.TimeOnly) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// showProgress counts compiled files on a terminal, once a build has taken a while, until stop is called.
func (c console) showProgress(compiled func() int) (stop func()) {
	if !c.terminal {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
	done := make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		for delay, erase := 500*time.Millisecond, ""; ; delay, erase = 100*time.Millisecond, clearLine {
			select {
			case <-time.After(delay):
				fmt.Fprintf(c.err, "%sCompiled %s…", erase, count(compiled(), "file"))
			case <-done:
				fmt.Fprint(c.err, erase)
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		shown.Wait()
	})
}
