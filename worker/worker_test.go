package worker

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func text(field protowire.Number, value string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, field, protowire.BytesType), value))
}

func number(field protowire.Number, value uint64) string {
	return string(protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), value))
}

// client plays Bazel. It spells out field numbers, so that it checks the worker's.
type client struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Reader
}

func start(t *testing.T, handle Handler) client {
	requests, in := io.Pipe()
	out, responses := io.Pipe()
	done := make(chan error)
	go func() { done <- Serve(requests, responses, handle) }()
	t.Cleanup(func() {
		in.Close()
		out.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return client{t, in, bufio.NewReader(out)}
}

func (c client) send(id uint64, fields ...string) {
	if _, err := c.in.Write(protowire.AppendString(nil, number(3, id)+strings.Join(fields, ""))); err != nil {
		c.t.Error(err)
	}
}

func (c client) receive() (r response) {
	c.t.Helper()
	size, err := binary.ReadUvarint(c.out)
	message := make([]byte, size)
	if err == nil {
		_, err = io.ReadFull(c.out, message)
	}
	if err == nil {
		err = eachField(message, func(field protowire.Number, number uint64, data []byte) error {
			switch field {
			case 1:
				r.exitCode = int(number)
			case 2:
				r.output = string(data)
			case 3:
				r.id = number
			case 4:
				r.cancelled = number != 0
			}
			return nil
		})
	}
	if err != nil {
		c.t.Fatal(err)
	}
	return r
}

func (c client) expect(want response) {
	c.t.Helper()
	if got := c.receive(); got != want {
		c.t.Errorf("got %+v, want %+v", got, want)
	}
}

// obey does what a request's first argument says.
func obey(ctx context.Context, r *Request, output io.Writer) int {
	switch r.Arguments[0] {
	case "wait":
		<-ctx.Done()
	case "panic":
		panic("boom")
	case "fail":
		fmt.Fprint(output, "bad \xff byte")
		return 1
	default:
		fmt.Fprint(output, r.Arguments[0])
	}
	return 0
}

func TestDecodeRequest(t *testing.T) {
	message := text(1, "link") + text(1, "") + text(2, text(1, "a é.jso")+text(2, "\x00\xff")) + text(2, text(1, "no-digest")) +
		number(3, 7) + number(5, 10) + text(6, "box/3") + text(99, "from a later Bazel")
	want := &Request{
		Arguments: []string{"link", ""}, Inputs: []Input{{"a é.jso", "\x00\xff"}, {"no-digest", ""}}, SandboxDir: "box/3", id: 7,
	}
	if got, err := decodeRequest([]byte(message)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCancellationAnswersOnceAndHoldsUpNoOtherRequest(t *testing.T) {
	bazel := start(t, obey)
	bazel.send(1, text(1, "wait"))
	bazel.send(2, text(1, "second"))
	bazel.expect(response{id: 2, output: "second"})
	bazel.send(2, number(4, 1)) // Too late, so it has no answer.
	bazel.send(1, number(4, 1))
	bazel.expect(response{id: 1, cancelled: true})
	bazel.send(1, text(1, "again"))
	bazel.expect(response{id: 1, output: "again"})
}

func TestFailuresEndOneRequest(t *testing.T) {
	bazel := start(t, obey)
	bazel.send(0, text(1, "panic"))
	if got := bazel.receive(); got.exitCode == 0 || !strings.Contains(got.output, "boom") {
		t.Errorf("a panic gave %+v", got)
	}
	bazel.send(0, text(1, "fail"))
	bazel.expect(response{exitCode: 1, output: "bad \uFFFD byte"})
	bazel.send(0, text(1, "fine"))
	bazel.expect(response{output: "fine"})
}

func TestConcurrentAnswersDoNotMix(t *testing.T) {
	const requests = 2000
	bazel := start(t, obey)
	go func() {
		for id := range uint64(requests) {
			bazel.send(id+1, text(1, fmt.Sprint(id+1)))
		}
	}()
	answered := map[uint64]bool{}
	for range requests {
		got := bazel.receive()
		if got.output != fmt.Sprint(got.id) || answered[got.id] {
			t.Fatalf("got %+v", got)
		}
		answered[got.id] = true
	}
}

func TestBrokenStreamIsAnError(t *testing.T) {
	for name, stream := range map[string]string{
		"cut in the length":  "\x80",
		"cut in the message": "\x05\x0a",
		"cut in a field":     "\x02\x0a\x05",
		"cut in an input":    "\x04\x12\x02\x0a\x05",
		"absurd length":      "\xff\xff\xff\xff\xff\x01",
	} {
		var out bytes.Buffer
		if err := Serve(strings.NewReader(stream), &out, obey); err == nil || out.Len() > 0 {
			t.Errorf("%s: got %v and the output %q", name, err, &out)
		}
	}
}
