package runtime_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

func TestPageFromManifest(t *testing.T) {
	each(t, []string{"--format=esm", "--format=iife --runtime-chunk=shared"}, func(t *testing.T, flags string) {
		b := app(t).bundle("main.js second.js --manifest --entry-names=[name]-[hash]", flags)
		type file struct{ File, Integrity string }
		var manifest map[string]struct {
			Script          file
			Module          bool
			Imports, Styles []file
		}
		check(t, json.Unmarshal([]byte(b.files["manifest.json"]), &manifest))
		expect(t, "entries", len(manifest), 2)

		entry, html := manifest["main"], ""
		tag := func(format string, files ...file) {
			for _, f := range files {
				expectMatch(t, "the integrity of "+f.File, f.Integrity, "^sha384-")
				html += fmt.Sprintf(format, f.File, f.Integrity)
			}
		}
		tag(`<link rel="stylesheet" href="%s" integrity="%s">`, entry.Styles...)
		if entry.Module {
			tag(`<link rel="modulepreload" href="%s" integrity="%s">`, entry.Imports...)
			tag(`<script type="module" src="%s" integrity="%s"></script>`, entry.Script)
		} else {
			tag(`<script src="%s" integrity="%s"></script>`, append(entry.Imports, entry.Script)...)
		}
		page := serve(t, b).show(html)
		expect(t, "the tour", text(page, "app.tour()"), tour)
		expect(t, "the entry's style", text(page, "getComputedStyle(document.body).margin"), "0px")
		expectMatch(t, "the page", html, "state-")
	})
}

func TestOnlyAScriptIsAModuleInTheManifest(t *testing.T) {
	b := app(t, "-- alone.css --\na { color: red }\n-- second.css --\nb { color: red }").bundle("alone.css second.js second.css --manifest")
	var manifest map[string]struct{ Module bool }
	check(t, json.Unmarshal([]byte(b.files["manifest.json"]), &manifest))
	expect(t, "module", fmt.Sprint(manifest), "map[alone:{false} second:{true}]")
}

func TestMetafile(t *testing.T) {
	p := app(t, "-- main.css --\nbody { background: url(dot.png) }\n-- dot.png --\npng")
	b := p.bundle("main.js second.js --metafile --sourcemap")
	type imported struct{ Path, Kind string }
	var meta struct {
		Inputs, Outputs map[string]struct {
			Bytes                 int
			Imports               []imported
			Inputs                map[string]struct{ BytesInOutput int }
			EntryPoint, CSSBundle string
		}
	}
	check(t, json.Unmarshal([]byte(b.files["metafile.json"]), &meta))
	for name, input := range meta.Inputs {
		expect(t, "the size of "+name, input.Bytes, len(p.read(name)))
	}
	expect(t, "outputs", len(meta.Outputs), len(b.files)-1)
	for name, output := range meta.Outputs {
		expect(t, "the size of "+name, output.Bytes, len(b.files[name]))
		for source, share := range output.Inputs {
			if _, known := meta.Inputs[source]; !known || share.BytesInOutput > output.Bytes {
				t.Errorf("%s has %d bytes of %s", name, share.BytesInOutput, source)
			}
		}
		for _, other := range output.Imports {
			if _, known := meta.Outputs[other.Path]; !known {
				t.Errorf("%s imports %s, which is no output", name, other.Path)
			}
		}
	}
	main := meta.Outputs["main.js"]
	expect(t, "the entry", main.EntryPoint+" "+main.CSSBundle, "main.js main.css")
	for _, want := range []imported{{b.find("home-#.js"), "dynamic-import"}, {b.find("state-#.js"), "import-statement"}} {
		expect(t, fmt.Sprint("the entry imports ", want), slices.Contains(main.Imports, want), true)
	}
	expect(t, "the sheet's imports", fmt.Sprint(meta.Outputs["main.css"].Imports), "[{"+b.find("dot-#.png")+" url-token}]")

	analysis := api.AnalyzeMetafile(b.files["metafile.json"], api.AnalyzeMetafileOptions{Verbose: true})
	expectMatch(t, "esbuild's analysis", strings.Join(strings.Fields(analysis), " "), `layout-\w+\.js ─.* layout\.js ─.* └ (home|about)\.js`)
}
