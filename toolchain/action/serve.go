package action

import (
	"os"
	"os/signal"
	"runtime/pprof"
	"syscall"

	"github.com/spf13/pflag"

	"rules_jsld/worker"
)

// serve runs the persistent worker.
func serve(args []string) error {
	flags := pflag.NewFlagSet("worker", pflag.ContinueOnError)
	flags.Bool("persistent_worker", false, "Answer Bazel's requests on standard input.")
	megabytes := flags.Int("cache-mb", 2048, "Memory for objects and links kept between requests.")
	profile := flags.String("cpuprofile", "", "Write a Go CPU profile to this file when the worker stops.")
	if err := flags.Parse(args); err != nil {
		return err
	}
	protocol := os.Stdout
	os.Stdout = os.Stderr // A stray print would corrupt the protocol.
	run := func() error { return worker.Serve(os.Stdin, protocol, handler(worker.NewCache(*megabytes<<20))) }
	if *profile != "" {
		return profiled(*profile, run)
	}
	return run()
}

// profiled profiles run until it returns, or until the signal comes with which Bazel stops a worker.
func profiled(name string, run func() error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	stopped, finished := make(chan os.Signal, 1), make(chan error, 1)
	signal.Notify(stopped, syscall.SIGTERM)
	go func() { finished <- run() }()
	select {
	case <-stopped:
		return nil
	case err := <-finished:
		return err
	}
}
