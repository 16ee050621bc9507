package behaviour

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	graphs    = flag.Int("graphs", 150, "how many random graphs to compare with Node")
	firstSeed = flag.Int("seed", 0, "the seed of the first graph")
	patience  = flag.Duration("patience", 3*time.Minute, "how long Node may take for a batch")
	keep      = flag.String("keep", "", "a folder to leave the graphs and their bundles in")
)

// Every graph is bundled in each format, minified or not. Its seed picks the other options.
func variantsOf(seed int) (variants [][]string) {
	shapes := [][]string{
		{}, {"--chunk-names=[name]-[hash]"}, {"--inline-dynamic-imports"}, {"--min-chunk-size=400"},
		{"--manual-chunks=m2.*=first", "--manual-chunks=m4.*=second", "--manual-chunks=m5.*=first"}, {"--runtime-chunk=shared"},
		{"--preserve-modules"},
	}
	for i, format := range []string{"esm", "cjs", "iife", "umd"} {
		for j, minify := range []string{"--minify=false", "--minify"} {
			shape := shapes[(seed+2*i+j)%len(shapes)]
			if slices.Contains(shape, "--preserve-modules") && format != "esm" {
				shape = nil
			}
			variants = append(variants, append([]string{"--platform=node", "--preserve-entry-signatures=false", "--format=" + format, minify}, shape...))
		}
	}
	return variants
}

func TestRandomGraphs(t *testing.T) {
	const batch = 50
	for start := *firstSeed; start < *firstSeed+*graphs; start += batch {
		t.Run(fmt.Sprint(start), func(t *testing.T) {
			t.Parallel()
			compareBatch(t, generate, start, min(start+batch, *firstSeed+*graphs))
		})
	}
}

func compareBatch(t *testing.T, generate func(uint64, bool) program, start, end int) {
	type trial struct {
		seed, original int
		args           []string
	}
	var trials []trial
	var runs [][]string
	dir := *keep
	if dir == "" {
		dir = t.TempDir()
	}
	for seed := start; seed < end; seed++ {
		withExternals := seed%5 == 0
		p, root := generate(uint64(seed), withExternals), filepath.Join(dir, fmt.Sprint(seed))
		writeFiles(t, root, p.files)
		// Each program gets its own copy, or only the first to import one would run it.
		install := func(dir string) {
			if withExternals {
				writeFiles(t, dir, externals())
			}
		}
		install(root)
		inDir := func(dir, extension string) (paths []string) {
			for _, entry := range p.entries {
				paths = append(paths, filepath.Join(dir, strings.TrimSuffix(entry, ".mjs")+extension))
			}
			return paths
		}
		original := len(runs)
		runs, trials = append(runs, inDir(root, ".mjs")), append(trials, trial{seed, original, nil})
		for i, args := range variantsOf(seed) {
			if len(p.entries) > 1 { // Entries that each stand alone would not share modules, as Node's do.
				args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--inline-dynamic-imports" })
			}
			out := filepath.Join(root, fmt.Sprint("out", i))
			result, problems := build(t, root, out, slices.Concat(p.entries, args, []string{"--external=external*"})...)
			if withExternals && strings.Contains(problems.String(), "[external-order]") {
				t.Logf("seed %d with %v cannot keep its externals in order, and the link says so", seed, args)
				continue
			} else if result == nil {
				t.Errorf("seed %d with %v does not build:\n%s", seed, args, problems)
				continue
			}
			install(out)
			runs, trials = append(runs, inDir(out, ".js")), append(trials, trial{seed, original, args})
		}
	}

	logs, failed := observe(t, runs), map[int]bool{}
	for i, trial := range trials {
		got, want := logs[i], logs[trial.original]
		if want == nil && trial.args == nil {
			t.Logf("Node cannot run seed %d", trial.seed)
		}
		if want == nil || slices.Equal(got, want) || failed[trial.seed] {
			continue
		}
		failed[trial.seed] = true
		t.Errorf("seed %d with %v (%s) differs %s", trial.seed, trial.args, filepath.Base(filepath.Dir(runs[i][0])), difference(got, want))
	}
}

// difference shows where a bundle's log parts from Node's.
func difference(got, want []string) string {
	line := 0
	for line < min(len(got), len(want)) && got[line] == want[line] {
		line++
	}
	return fmt.Sprintf("at line %d:\nbundle: %v\nNode:   %v", line, got[line:min(line+3, len(got))], want[line:min(line+3, len(want))])
}

// observe runs programs in one Node process, and returns each one's log.
func observe(t *testing.T, runs [][]string) (logs [][]string) {
	list, _ := json.Marshal(append([][]string{}, runs...))
	file := filepath.Join(t.TempDir(), "runs.json")
	writeFile(t, file, string(list))
	ctx, cancel := context.WithTimeout(t.Context(), *patience)
	defer cancel()
	said, err := exec.CommandContext(ctx, "node", "--no-warnings", "testdata/observe.mjs", file, file+".log").CombinedOutput()
	written, _ := os.ReadFile(file + ".log")
	for line := range bytes.Lines(written) {
		logs = append(logs, nil)
		if err := json.Unmarshal(line, &logs[len(logs)-1]); err != nil {
			t.Fatal(err)
		}
	}
	if len(logs) == len(runs) {
		return logs
	} else if !bytes.Contains(said, []byte("Check failed")) {
		t.Fatalf("Node stopped at %v: %v\n%s", runs[len(logs)], err, said)
	}
	// V8 aborts on a few cycles that await and throw. Such a run has no log.
	return append(append(logs, nil), observe(t, runs[len(logs)+1:])...)
}

func TestGeneratorCoversItsFeatures(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(50) {
		all.WriteString(strings.Join(slices.Collect(maps.Values(generate(seed, true).files)), "\n"))
	}
	for _, feature := range []string{"export * from", "require(", "import(", "await turn()", "throw new", "import * as", "external"} {
		if !strings.Contains(all.String(), feature) {
			t.Errorf("no graph has %s", feature)
		}
	}
}
