// Package worker speaks Bazel's persistent worker protocol, and holds what stays warm between requests.
package worker

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"
)

// Handler serves one request, writes what the user should see to output, and returns an exit code.
// It is called concurrently. It must have stopped writing files by the time it returns.
type Handler func(ctx context.Context, request *Request, output io.Writer) int

// Serve answers the requests on in until it ends, each as soon as it is done.
func Serve(in io.Reader, out io.Writer, handle Handler) error {
	ctx, stop := context.WithCancel(context.Background())
	s := server{out: out, handle: handle, running: map[uint64]context.CancelFunc{}}
	defer s.work.Wait()
	defer stop() // Bazel closes the pipe when it wants no more answers.
	for reader := bufio.NewReaderSize(in, 64<<10); ; {
		switch request, err := readRequest(reader); {
		case err == io.EOF:
			return nil
		case err != nil:
			return fmt.Errorf("cannot read Bazel's request: %w", err)
		case request.cancel:
			s.cancel(request.id)
		default:
			s.start(ctx, request)
		}
	}
}

type server struct {
	handle Handler
	work   sync.WaitGroup

	mutex   sync.Mutex // guards running and out
	running map[uint64]context.CancelFunc
	out     io.Writer
}

func (s *server) start(ctx context.Context, request *Request) {
	ctx, cancel := context.WithCancel(ctx)
	s.mutex.Lock()
	s.running[request.id] = cancel
	s.mutex.Unlock()
	s.work.Go(func() {
		defer cancel()
		var output strings.Builder
		exitCode := s.run(ctx, request, &output)
		answer := response{id: request.id, exitCode: exitCode, output: output.String(), cancelled: ctx.Err() != nil}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.running, request.id)
		_, _ = s.out.Write(answer.encode()) // If Bazel has gone, its requests end too.
	})
}

// cancel asks a request to stop. The request still sends its one answer, and may have done so already.
func (s *server) cancel(id uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if cancel := s.running[id]; cancel != nil {
		cancel()
	}
}

func (s *server) run(ctx context.Context, request *Request, output io.Writer) (exitCode int) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(output, "internal error: %v\nThis is a bug in jsld. Please report it, with this trace:\n%s", cause, debug.Stack())
			exitCode = 2
		}
	}()
	return s.handle(ctx, request, output)
}
