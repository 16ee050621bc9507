package development

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// namedApp has a file of each kind. They, and their folder, all have one name.
func namedApp(name string) map[string]string {
	quoted, _ := json.Marshal(name)
	spell := strings.NewReplacer("NAME", string(quoted[1:len(quoted)-1]), "ESCAPED", strings.ReplaceAll(url.QueryEscape(name), "+", "%20"))
	files := map[string]string{
		"package.json":  "{\n  \"type\": \"module\"\n}\n",
		"tsconfig.json": "{\n  // A note.\n  \"compilerOptions\": { \"paths\": { \"~/*\": [\"./*\"] } }\n}\n",
	}
	for extension, text := range map[string]string{
		".js": `#!/usr/bin/env node
import { existsSync } from "node:fs";
import styles from "./NAME.module.css";
import data from "~/NAME/NAME.json";
import legacy from "./NAME.cjs";
import image from "./NAME.svg";
console.log(typeof styles.a, data.a, legacy, existsSync(new URL(image)), existsSync(new URL("./ESCAPED.svg", import.meta.url)));
import("./NAME.lazy.ts").then((lazy) => console.log(JSON.stringify(lazy.default)));
`,
		".lazy.ts":    "export default `a\nb` as string; // A note.\n",
		".cjs":        "module.exports = 2; // A note.\n",
		".json":       "{\n  \"a\": 1\n}\n",
		".css":        "@import \"ESCAPED.module.css\";\n",
		".module.css": ".a {\n  background: url(\"ESCAPED.svg\");\n}\n",
		".svg":        "<svg/>",
		".html": "<!doctype html>\n<link rel=stylesheet href=\"ESCAPED.css\">\n<script type=module\n  src=\"ESCAPED.lazy.ts\"></script>\n" +
			"<img src=\"ESCAPED.svg\">\n",
	} {
		files[name+"/"+name+extension] = spell.Replace(text)
	}
	return files
}

// runApp bundles a namedApp for Node and runs it.
func (p project) runApp(name, script string, flags ...string) {
	p.t.Helper()
	p.run(append([]string{"bundle", "./" + name + "/" + name + ".js", "--outdir=dist", "--platform=node"}, flags...)...)
	output, err := exec.Command("node", p.Path("dist/"+script)).CombinedOutput()
	if want := "string 1 2 true true\n\"a\\nb\"\n"; string(output) != want {
		p.t.Errorf("with %q, it prints %q, %v, want %q", flags, output, err, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	build := func(save func(string) string) map[string]string {
		files := namedApp("a")
		for name, text := range files {
			if path.Ext(name) != ".svg" {
				files[name] = save(text)
			}
		}
		p := newProject(t, files)
		p.runApp("a", "a.js")
		p.run("bundle", "a/a.html", "--outdir=dist/page")
		built := p.files("dist")
		built["page/a.html"] = strings.TrimSpace(strings.ReplaceAll(built["page/a.html"], "\r\n", "\n")) // Markup is copied.
		return built
	}
	clean := build(func(text string) string { return text })
	for how, save := range map[string]func(string) string{
		"a BOM":           func(text string) string { return "\uFEFF" + text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"no last newline": strings.TrimSpace,
	} {
		if got := build(save); !maps.Equal(got, clean) {
			t.Errorf("with %s, the output is\n%q\nand not\n%q", how, got, clean)
		}
	}
}

var urlInCode = regexp.MustCompile(`url\("?([^")]+)|sourceMappingURL=(\S+)`)

// urlsIn lists the URLs in a page's attributes, in a style sheet, and in a map comment.
func urlsIn(file, text string) (urls []string) {
	switch path.Ext(file) {
	case ".html":
		for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
			for _, attribute := range tokens.Token().Attr {
				if attribute.Key == "src" || attribute.Key == "href" {
					urls = append(urls, attribute.Val)
				}
			}
		}
	case ".js", ".css":
		for _, match := range urlInCode.FindAllStringSubmatch(text, -1) {
			urls = append(urls, match[1]+match[2])
		}
	}
	return urls
}

func TestOddPaths(t *testing.T) {
	for _, name := range []string{"a b é日本😀", "@[id]", "[hash][name]", "it's \"q\" `${x}`", "a#b?c", "100% a%20b", "<!-- &amp; (*", "a\nb\u2028c"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, namedApp(name))
			p.runApp(name, name+".js", "--pathinfo")
			p.write("dist/package.json", "{}")
			p.runApp(name, name+".js", "--format=cjs", "--minify")

			p.run("bundle", "./"+name+"/"+name+".html", "--outdir=site", "--sourcemap", "--manifest", "--metafile")
			site := p.files("site")
			var urls, sources []string
			for file, text := range site {
				urls = append(urls, urlsIn(file, text)...)
				if extension := path.Ext(file); extension == ".map" || extension == ".json" {
					var parsed struct{ Sources []string }
					check(t, json.Unmarshal([]byte(text), &parsed))
					sources = append(sources, parsed.Sources...)
				}
			}
			for _, text := range urls {
				if parsed, err := url.Parse(text); err != nil || site[path.Clean(parsed.Path)] == "" {
					t.Errorf("%q leads to no file", text)
				}
			}
			if len(urls) < 6 || !slices.Contains(sources, name+"/"+name+".lazy.ts") {
				t.Errorf("the site has the URLs %q and the sources %q", urls, sources)
			}
		})
	}
}

func TestImportInAnotherLetterCase(t *testing.T) {
	for entry, text := range map[string]string{"a.js": `import "./view.css"`, "a.css": `@import "view.css";`, "a.html": `<link rel=stylesheet href=view.css>`} {
		p := newProject(t, map[string]string{entry: text, "View.css": ""})
		said, err := p.command("bundle", entry, "--outdir=dist").CombinedOutput()
		expectIn(t, fmt.Sprint(err, string(said)), "exit status 1", "letter case differs from that of View.css")
	}
}

func TestEntryThatIsALinkKeepsItsName(t *testing.T) {
	p := newProject(t, map[string]string{"lib/index.js": "import './near.js'", "lib/near.js": "console.log('near')"})
	check(t, os.Symlink("lib/index.js", p.Path("cli.js")))
	check(t, os.Symlink("lib", p.Path("folder")))
	p.run("bundle", "cli.js", "folder", "--outdir=dist")
	if built := p.files("dist"); built["cli.js"] == "" || built["index.js"] == "" {
		t.Errorf("it wrote %q", built)
	}
}
