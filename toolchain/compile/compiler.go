// Package compile turns one source file into an object. It is the only stage that knows esbuild's
// syntax tree, and it never looks at another module.
package compile

import (
	"fmt"
	"maps"
	"path"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/heap"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/sourcemap"
)

// MaxFileSize keeps every offset in an object well within 32 bits.
const MaxFileSize = 256 << 20

// Compiler compiles files for one profile. It is safe for concurrent use.
type Compiler struct {
	profile       options.Profile
	target        target
	defines       *es.ProcessedDefines
	moduleDefines *es.ProcessedDefines // with this as well, if the profile sets a context
	loaders       map[string]string
	units         sync.Pool
}

// Input is one file to compile.
type Input struct {
	Path     string
	Contents []byte
	Settings project.Settings
	// ReadSibling, if set, reads the source map that the file names, given that map's own path.
	ReadSibling func(path string) ([]byte, error)
}

var defaultLoaders = func() map[string]string {
	loaders := map[string]string{}
	for loader, extensions := range map[string]string{
		"js": ".js .mjs .cjs", "jsx": ".jsx", "ts": ".ts .mts .cts", "tsx": ".tsx", "json": ".json",
		"css": ".css", "css-module": ".module.css", "html": ".html", "text": ".txt",
		"file": ".apng .avif .bmp .gif .ico .jpeg .jpg .png .svg .webp .eot .otf .ttf .woff .woff2 " +
			".aac .flac .m4a .mov .mp3 .mp4 .ogg .opus .vtt .wav .webm .pdf .wasm .webmanifest",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			loaders[extension] = loader
		}
	}
	return loaders
}()

// New checks a profile and returns its compiler.
func New(profile options.Profile) (*Compiler, error) {
	c := &Compiler{profile: profile, loaders: maps.Clone(defaultLoaders)}
	for extension, loader := range profile.Loader {
		c.loaders["."+strings.ToLower(strings.TrimPrefix(extension, "."))] = loader
	}
	var err error
	if c.target, err = parseTarget(profile.Target); err != nil {
		return nil, err
	}
	if c.defines, err = parseDefines(definesOf(profile)); err != nil {
		return nil, err
	}
	if profile.Context != "" {
		defines := map[string]string{"this": profile.Context}
		maps.Copy(defines, definesOf(profile))
		if c.moduleDefines, err = parseDefines(defines); err != nil {
			return nil, err
		}
	}
	c.units.New = func() any { return &unit{Compiler: c, refs: map[refKey]uint32{}} }
	return c, nil
}

// Handles reports whether a loader is set for the file's extension.
func (c *Compiler) Handles(file string) bool { return c.loader(file) != "" }

// loader picks by the longest extension that has one, so that .module.css wins over .css.
func (c *Compiler) loader(file string) string {
	name := strings.ToLower(path.Base(file))
	for i := range len(name) {
		if name[i] == '.' && c.loaders[name[i:]] != "" {
			return c.loaders[name[i:]]
		}
	}
	return ""
}

// Compile returns the file's object. Errors are stored in it, because they matter only to a bundle
// that reaches the file.
func (c *Compiler) Compile(input Input) *object.Object {
	return c.build(input, func(u *unit) {
		if len(input.Contents) > MaxFileSize {
			u.fail(es.Range{}, fmt.Sprintf("this file is larger than the limit of %d MiB", MaxFileSize>>20),
				"Serve it beside the bundle, and fetch it at run time.")
			return
		}
		switch loader := c.loader(input.Path); loader {
		case "js", "jsx", "ts", "tsx":
			if u.readCode() {
				u.compileScript(loader)
			}
		case "json":
			if u.readCode() {
				u.compileJSON()
			}
		case "css", "css-module":
			if u.readCode() {
				u.compileStyles(loader == "css-module")
			}
		case "html":
			u.compilePage()
		default:
			u.compileAsset(loader)
		}
	})
}

// build runs one compilation in a recycled unit.
func (c *Compiler) build(input Input, compile func(*unit)) (result *object.Object) {
	heap.Compiling(len(input.Contents))
	u := c.units.Get().(*unit)
	u.Input = input
	defer func() {
		if cause := recover(); cause != nil {
			u.restart()
			u.fail(es.Range{}, fmt.Sprint("internal error while compiling: ", cause), "Please report this, with the file.")
		}
		u.out.Spans = append(append(u.out.Spans, u.importSpans...), u.symbolSpans...)
		result = u.out.Seal()
		u.reset()
		c.units.Put(u)
	}()
	compile(u)
	return nil
}

// readCode reads text for a parser, and reports whether that can take it.
func (u *unit) readCode() bool {
	u.readText()
	at := tooDeep(u.source.Contents)
	if at >= 0 {
		u.fail(es.Range{Loc: es.Loc{Start: int32(at)}},
			fmt.Sprintf("this is nested too deeply: the limits are %d brackets, and %d tokens in one expression", maxBrackets, maxTokens),
			"Split it into several statements.")
	}
	return at < 0
}

// readText decodes the file as UTF-8, as Node does, and keeps it for messages and maps.
func (u *unit) readText() {
	text := unsafe.String(unsafe.SliceData(u.Contents), len(u.Contents))
	if text = strings.TrimPrefix(text, "\uFEFF"); !utf8.ValidString(text) { // The check is far quicker than the repair.
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	u.source = es.Source{
		Index: sourceFile, Contents: text, IdentifierName: es.GenerateNonUniqueNameFromPath(u.Path),
		KeyPath: es.Path{Text: u.Path}, PrettyPaths: es.PrettyPaths{Abs: u.Path, Rel: u.Path},
	}
	u.out.Source = sourcemap.AppendQuoted(u.out.Source, text)
}
