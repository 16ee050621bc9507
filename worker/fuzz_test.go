package worker

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
)

// Whatever the stream holds, each request that starts has one answer that Bazel can read.
func FuzzServe(f *testing.F) {
	frame := func(message string) string { return string(protowire.AppendString(nil, message)) }
	link := frame(text(1, "link") + text(1, "\xff") + text(2, text(1, "a.jso")+text(2, "digest")) + number(3, 7) + text(6, "box"))
	f.Add(link + frame(number(3, 7)+number(4, 1)) + link)
	f.Add(frame("") + frame(text(99, "unknown")) + "\x05\x0a")
	f.Add("\x80\x80\x80\x80\x04")
	f.Fuzz(func(t *testing.T, stream string) {
		var started atomic.Int64
		var out bytes.Buffer
		_ = Serve(strings.NewReader(stream), &out, func(_ context.Context, r *Request, output io.Writer) int {
			started.Add(1)
			_, _ = io.WriteString(output, strings.Join(r.Arguments, " "))
			return 0
		})
		bazel := client{t: t, out: bufio.NewReader(&out)}
		for range started.Load() {
			if got := bazel.receive(); got.exitCode != 0 || !utf8.ValidString(got.output) {
				t.Errorf("got %+v", got)
			}
		}
		if rest, _ := io.ReadAll(bazel.out); len(rest) > 0 {
			t.Errorf("%q follows the last answer", rest)
		}
	})
}
