package action

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"rules_jsld/toolchain/diag"
	"rules_jsld/worker"
)

// call is one run of a verb.
type call struct {
	*worker.Request
	cache *worker.Cache
	flags *pflag.FlagSet
	out   string // every action has one main output
}

func newCall(request *worker.Request, cache *worker.Cache) *call {
	c := &call{Request: request, cache: cache, flags: pflag.NewFlagSet(request.Arguments[0], pflag.ContinueOnError)}
	c.flags.SetOutput(io.Discard)
	c.flags.StringVar(&c.out, "out", "", "What to write.")
	return c
}

// parseFlags reads the arguments into the flags that the verb has added. A flag file has one argument to a
// line, so the rules write one that may hold a line break as a JSON string.
func (c *call) parseFlags() error {
	args := slices.Clone(c.Arguments[1:])
	for i, arg := range args {
		if strings.HasPrefix(arg, `"`) {
			if err := json.Unmarshal([]byte(arg), &args[i]); err != nil {
				return fmt.Errorf("the argument %s is not a JSON string: %w", arg, err)
			}
		}
	}
	return c.flags.Parse(args)
}

// parse reads the arguments of an action.
func (c *call) parse() error {
	if err := c.parseFlags(); err != nil {
		return err
	}
	if c.out == "" || c.flags.NArg() > 0 {
		return fmt.Errorf("jsld %s is for Bazel to run, and takes only these flags:\n%s", c.flags.Name(), c.flags.FlagUsages())
	}
	return nil
}

// disk returns where a path of the request is, which under a sandbox is not where the worker started.
func (c *call) disk(execPath string) string {
	return filepath.Join(c.SandboxDir, filepath.FromSlash(execPath))
}

func (c *call) read(execPath string) ([]byte, error) { return os.ReadFile(c.disk(execPath)) }

func (c *call) write(data []byte) diag.List {
	return failure(os.WriteFile(c.disk(c.out), data, 0o666))
}

// create writes a file inside a folder that is an output.
func (c *call) create(execPath string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(c.disk(execPath)), 0o777); err != nil {
		return err
	}
	return os.WriteFile(c.disk(execPath), data, 0o666)
}

func (c *call) writeJSON(value any) diag.List {
	data, err := json.Marshal(value)
	if err != nil {
		return failure(err)
	}
	return c.write(data)
}

// logicalPath returns the path by which imports and messages know a file. It leaves out the output
// folder, so that a generated file stands beside the sources of its package.
func logicalPath(execPath string) string {
	if parts := strings.SplitN(execPath, "/", 4); len(parts) == 4 && parts[0] == "bazel-out" {
		return parts[3]
	}
	return execPath
}

// failure is the result of a verb that ended with err, which may be nil.
func failure(err error) diag.List {
	if err == nil {
		return nil
	}
	return diag.List{diag.From(err, diag.Location{})}
}
