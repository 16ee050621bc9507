package action

import (
	"bufio"
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"rules_jsld/toolchain/parallel"
	"rules_jsld/worker"
)

var requests = flag.Int("requests", 600, "How many requests TestMixedConcurrentRequests sends.")

// wire talks to a worker through its protocol.
type wire struct {
	in      io.Writer
	lastID  atomic.Uint64
	waiting sync.Map // of chan answer, by request ID
}

type answer struct {
	failed, cancelled bool
	output            string
}

func connectTo(t *testing.T, handle worker.Handler) *wire {
	requests, in := io.Pipe()
	out, responses := io.Pipe()
	w := &wire{in: in}
	var running sync.WaitGroup
	running.Go(func() { responses.CloseWithError(worker.Serve(requests, responses, handle)) })
	running.Go(func() {
		for reader := bufio.NewReader(out); ; {
			size, err := binary.ReadUvarint(reader)
			message := make([]byte, size)
			if _, _ = io.ReadFull(reader, message); err != nil {
				return
			}
			id, a := decodeAnswer(message)
			if waiter, found := w.waiting.LoadAndDelete(id); found {
				waiter.(chan answer) <- a
			} else {
				t.Errorf("nothing waits for the answer %d: %+v", id, a)
			}
		}
	})
	t.Cleanup(func() {
		in.Close()
		running.Wait()
	})
	return w
}

func decodeAnswer(message []byte) (id uint64, a answer) {
	var numbers [5]uint64
	for len(message) > 0 {
		field, kind, tagSize := protowire.ConsumeTag(message)
		size := 0
		if kind == protowire.BytesType {
			a.output, size = protowire.ConsumeString(message[tagSize:])
		} else {
			numbers[field], size = protowire.ConsumeVarint(message[tagSize:])
		}
		message = message[tagSize+size:]
	}
	a.failed, a.cancelled = numbers[1] != 0, numbers[4] != 0
	return numbers[3], a
}

// ask sends a request and waits for its answer. If the patience is not 0, it cancels the request after that long.
func (w *wire) ask(sandbox string, patience time.Duration, inputs []worker.Input, args ...string) answer {
	text := func(message []byte, field protowire.Number, value string) []byte {
		return protowire.AppendString(protowire.AppendTag(message, field, protowire.BytesType), value)
	}
	number := func(message []byte, field protowire.Number, value uint64) []byte {
		return protowire.AppendVarint(protowire.AppendTag(message, field, protowire.VarintType), value)
	}
	id, answered := w.lastID.Add(1), make(chan answer, 1)
	w.waiting.Store(id, answered)
	message := text(number(nil, 3, id), 6, sandbox)
	for _, arg := range args {
		message = text(message, 1, arg)
	}
	for _, input := range inputs {
		message = text(message, 2, string(text(text(nil, 1, input.Path), 2, input.Digest)))
	}
	_, _ = w.in.Write(protowire.AppendBytes(nil, message)) // A pipe takes one whole write at a time.
	if patience > 0 {
		time.Sleep(patience)
		_, _ = w.in.Write(protowire.AppendBytes(nil, number(number(nil, 3, id), 4, 1)))
	}
	return <-answered
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // The first only retires what pools hold.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// expectWithin checks how far the heap has grown. The cache only estimates sizes.
func expectWithin(t *testing.T, cacheBytes, before int) {
	t.Helper()
	grown := liveHeap() - before
	if t.Logf("With a cache of %d KiB, the worker holds %d KiB.", cacheBytes>>10, grown>>10); grown > 2*cacheBytes {
		t.Error("that is too much")
	}
}

// Clients in sandboxes of their own use the same paths, so they contend for the same warm links.
func TestMixedConcurrentRequests(t *testing.T) {
	const clients, cacheBytes = 12, 4 << 20
	handle := handler(worker.NewCache(cacheBytes))
	w := connectTo(t, func(ctx context.Context, request *worker.Request, output io.Writer) int {
		if request.Arguments[0] == "panic" {
			parallel.Each([]int{1, 2}, func(int) { panic("boom") })
		}
		return handle(ctx, request, output)
	})
	newBazel(t, 0) // This fills the tables that a process makes once.
	before := liveHeap()
	var running sync.WaitGroup
	var cancelled atomic.Int64
	for client := range uint64(clients) {
		b, random := newBazel(t, 0), rand.New(rand.NewPCG(1, client))
		b.handle = func(_ context.Context, r *worker.Request, output io.Writer) int {
			if random.IntN(5) == 0 && w.ask(r.SandboxDir, time.Duration(1+random.IntN(500_000)), r.Inputs, r.Arguments...).cancelled {
				cancelled.Add(1)
			}
			a := w.ask(r.SandboxDir, 0, r.Inputs, r.Arguments...)
			if fmt.Fprint(output, a.output); a.failed || a.cancelled {
				return 1
			}
			return 0
		}
		running.Go(func() {
			for step := 0; w.lastID.Load() < uint64(*requests) && !t.Failed(); step++ {
				b.buildOrFail(random, fmt.Sprintf("<%d.%d>", client, step))
			}
		})
	}
	running.Wait()
	t.Logf("Of %d requests, %d were cancelled in time.", w.lastID.Load(), cancelled.Load())
	expectWithin(t, cacheBytes, before)
}

// buildOrFail builds a bundle that holds a word, or else fails in one of several ways.
func (b bazel) buildOrFail(random *rand.Rand, word string) {
	expectFailure := func(says string, inputs []worker.Input, args ...string) {
		if exitCode, output := b.try(b.t.Context(), inputs, args...); exitCode == 0 || !strings.Contains(output, says) {
			b.t.Errorf("%q gave %d and %q, want %q", args, exitCode, output, says)
		}
	}
	switch random.IntN(12) {
	case 0:
		expectFailure("boom", nil, "panic")
	case 1:
		expectFailure("absent.js", b.compile(word+"'); import('./absent.js"), linkArgs...)
	case 2:
		b.write("main.js", "export {")
		expectFailure("main.js:1:", nil, "compile", "--out="+bin+"main.jso", "--src=main.js")
	case 3:
		b.compile(word)
		b.write(bin+"main.jso", b.read(bin + "main.jso")[:40])
		expectFailure("main.jso", nil, linkArgs...)
	case 4, 5, 6, 7:
		b.expectLink(b.compile(word+strings.Repeat(".", random.IntN(20_000))), word)
	default: // A bundle that the worker has not seen, and will want to remember.
		out := bin + strings.Trim(word, "<>")
		b.run(b.compile(word), slices.Concat(linkArgs, []string{"--out=" + out})...)
		if code := b.read(out + "/main.js"); !strings.Contains(code, word) {
			b.t.Errorf("%q is not in %q", word, code)
		}
		_ = os.RemoveAll(filepath.Join(b.sandbox, out))
	}
}

func TestManySmallBundlesStayWithinTheCache(t *testing.T) {
	const cacheBytes = 512 << 10
	b := newBazel(t, cacheBytes)
	inputs := b.compile("word")
	before := liveHeap()
	for i := range 200 {
		b.run(inputs, slices.Concat(linkArgs, []string{fmt.Sprint("--out=", bin, i)})...)
	}
	expectWithin(t, cacheBytes, before)
	runtime.KeepAlive(b)
}
