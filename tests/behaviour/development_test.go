package behaviour

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_jsld/toolchain/bundle"
	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/options"
)

func TestRandomGraphsInDevelopment(t *testing.T) {
	t.Parallel()
	compareServed(t, generate)
}

// A development server's scripts need only a location, so Node can run them too.
func compareServed(t *testing.T, generate func(uint64, bool) program) {
	var runs [][]string
	for seed := *firstSeed; seed < *firstSeed+*graphs; seed++ {
		p, root := generate(uint64(seed), false), t.TempDir()
		writeFiles(t, root, p.files)
		var originals, scripts []string
		site := develop(t, root, fmt.Sprintf("/%d/", seed), p.entries)
		for _, entry := range p.entries {
			var text strings.Builder
			_ = site.Scripts[strings.TrimSuffix(entry, ".mjs")+".js"].Write(&text)
			originals, scripts = append(originals, filepath.Join(root, entry)), append(scripts, filepath.Join(root, "served-"+entry))
			writeFile(t, scripts[len(scripts)-1], `globalThis.location = new URL("http://localhost/");`+text.String())
		}
		runs = append(runs, originals, scripts)
	}
	logs := observe(t, runs)
	for i := 0; i < len(logs); i += 2 {
		if want, got := logs[i], logs[i+1]; !slices.Equal(got, want) {
			t.Errorf("seed %d differs %s", *firstSeed+i/2, difference(got, want))
		}
	}
}

func develop(t *testing.T, root, base string, paths []string) (site *devlink.Site) {
	var entries []options.Entry
	for _, path := range paths {
		entries = append(entries, options.Entry{Path: path})
	}
	builder, err := bundle.New(root, options.Default().ForDevelopment(), entries)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var problems diag.List
	if err := builder.Develop(ctx, base, func(s *devlink.Site, p diag.List) { site, problems = s, p; stop() }); site == nil {
		t.Fatal(err, problems)
	}
	return site
}
