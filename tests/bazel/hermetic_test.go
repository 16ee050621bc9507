package bazel_test

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"rules_jsld/tools/workspace"
)

func TestEveryWayToBuildGivesTheSameBytes(t *testing.T) {
	// The reference is a warm link: it follows an edit that the others never see.
	f := unpack(t, shared, "hermetic")
	f.edit("lazy.ts", "'lazy'", "'an earlier draft'")
	f.build("app")
	f.edit("lazy.ts", "'an earlier draft'", "'lazy'")
	expectRan(t, f.build("app"), counts{"JsCompile": 1, "JsLink": 1})
	want := f.output("app")
	if len(want) < 4 {
		t.Fatalf("want two chunks and their maps, got %q", slices.Collect(maps.Keys(want)))
	}
	compare := func(t *testing.T, got map[string]string) {
		for name := range want {
			if got[name] != want[name] {
				t.Errorf("%s differs:\n%s\nfrom the warm worker's:\n%s", name, got[name], want[name])
			}
		}
		if len(got) != len(want) {
			t.Errorf("got the files %q", slices.Sorted(maps.Keys(got)))
		}
	}

	other := unpack(t, separate(t, bazel, "another checkout"), "hermetic")
	for _, way := range []struct {
		name, runner string
		flags        []string
	}{
		{"cold worker", "worker", nil},
		{"one-shot", "local", []string{"--spawn_strategy=local"}},
		{"sandboxed", "sandbox", []string{"--spawn_strategy=sandboxed"}},
		{"singleplex sandboxed worker", "worker", []string{"--worker_sandboxing", "--noworker_multiplex"}},
		{"multiplex sandboxed worker", "worker", []string{"--worker_sandboxing", "--experimental_worker_multiplex_sandboxing"}},
		{"path mapping", "worker", []string{"--experimental_output_paths=strip", "--experimental_worker_multiplex_sandboxing"}},
		// Each action races in a worker and in a sandbox, and the loser is cancelled.
		{"dynamic", "", []string{"--internal_spawn_scheduler", "--spawn_strategy=dynamic", "--dynamic_local_strategy=worker",
			"--dynamic_remote_strategy=sandboxed", "--dynamic_local_execution_delay=0", "--experimental_worker_cancellation", "--experimental_worker_multiplex_sandboxing"}},
		{"batch", "worker", []string{"--@rules_jsld//rules:batch"}},
	} {
		t.Run(way.name, func(t *testing.T) {
			other := other.in(t)
			_, err := other.Run("clean")
			check(t, err)
			actions := other.build("app", way.flags...)
			if workspace.Count(actions)["JsLink"] != 1 || slices.ContainsFunc(actions, func(a workspace.Action) bool { return !strings.Contains(a.Runner, way.runner) }) {
				t.Errorf("want a link, and every action run by %s; got %v", way.runner, actions)
			}
			compare(t, other.output("app"))
		})
	}

	t.Run("jsld bundle", func(t *testing.T) {
		out := other.Path("out")
		command := exec.Command(jsld, "bundle", "hermetic/main.ts", "--outdir=out", "--minify", "--sourcemap", "--unique-name=//hermetic:app")
		command.Dir, command.Stderr = other.Dir, os.Stderr
		check(t, command.Run())
		got, err := workspace.Read(out)
		check(t, err)
		compare(t, got)
	})
}
