package bazel_test

import (
	"testing"

	"rules_jsld/tools/workspace"
)

func TestRemoteCache(t *testing.T) {
	cache, stop, err := workspace.StartCache(t.TempDir(), 0)
	check(t, err)
	t.Cleanup(stop)
	flags := []string{"--remote_cache=" + cache, "--remote_download_minimal", "--experimental_output_paths=strip",
		"--worker_sandboxing", "--experimental_worker_multiplex_sandboxing"}

	first := unpack(t, separate(t, bazel, "first"), "remote")
	expectRan(t, first.build("app", flags...), counts{"JsSettings": 1, "JsManifest": 2, "JsCompile": 3, "JsRuntime": 1, "JsLink": 1})
	_, err = first.Run("shutdown")
	check(t, err)

	f := unpack(t, separate(t, bazel, "a second checkout"), "remote")
	actions := f.build("app", flags...)
	if expectRan(t, actions, counts{}); len(actions) != 8 {
		t.Errorf("want all 8 actions from the cache, got %v", actions)
	}
	f.edit("a.ts", "a1", "a2")
	expectRan(t, f.build("app", flags...), counts{"JsCompile": 1, "JsLink": 1})
	f.expectPrints("app/main.js", "a2 b1 []")
	// Without its configuration in its paths, an action is the same one in any compilation mode.
	expectRan(t, f.build("app", append(flags, "--compilation_mode=opt")...), counts{})
}

func TestStamping(t *testing.T) {
	f := unpack(t, shared, "remote")
	f.build("app")
	f.expectPrints("app/main.js", "a1 b1 []")
	flags := []string{"--stamp", "--workspace_status_command=cat remote/status"}
	for _, version := range []string{"1.0", `2.0 "beta" \ </script>`} {
		f.write("status", "STABLE_VERSION "+version+"\n")
		expectRan(t, f.build("app", flags...), counts{"JsLink": 1})
		f.expectPrints("app/main.js", "a1 b1 ["+version+"]")
	}
	f.write("status", "")
	output, _ := f.Run(append([]string{"build", f.label("app")}, flags...)...)
	expectIn(t, output, "{STABLE_VERSION}, which is not in the workspace status")
}
