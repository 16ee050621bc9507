// Package options declares every option of a bundle, once.
//
// A field's tags give its flag, its allowed values, its default and its help text. The js_bundle
// attribute has the flag's name with underscores.
package options

// Profile is the options that change what a file compiles to. Bundles with one profile share objects.
type Profile struct {
	Target    []string          `flag:"target" help:"Oldest syntax level or engine to run on, such as es2020 or chrome100. Newer syntax is lowered."`
	Minify    bool              `flag:"minify" help:"Shorten names, whitespace and syntax."`
	KeepNames bool              `flag:"keep-names" help:"Keep the .name of functions and classes when minifying."`
	Sourcemap string            `flag:"sourcemap" default:"none" bare:"linked" values:"linked,inline,hidden,none" help:"Where source maps go."`
	Define    map[string]string `flag:"define" help:"Replace a global name or dotted path with a JSON value or another name when compiling."`
	Loader    map[string]string `flag:"loader" values:"js,jsx,ts,tsx,json,css,css-module,file,dataurl,text,binary" help:"How to read files with an extension, such as .svg=text."`

	Annotations              bool   `flag:"annotations" default:"true" help:"Trust @__PURE__ and @__NO_SIDE_EFFECTS__ comments."`
	PropertyReadSideEffects  bool   `flag:"property-read-side-effects" default:"true" help:"Assume that reading a property of an unknown object may run a getter or throw."`
	TryCatchDeoptimization   bool   `flag:"try-catch-deoptimization" default:"true" help:"Keep whatever is in a try block, where code tests for features."`
	UnknownGlobalSideEffects bool   `flag:"unknown-global-side-effects" default:"true" help:"Assume that reading an unknown global may throw."`
	Context                  string `flag:"context" help:"The name or dotted path that this is at the top of an ES module, in place of undefined."`

	// Hot compiles for hot replacement. Only a development server sets it, so it has no flag.
	Hot bool
}

// Runtime is the options that, with the profile, decide what the runtime holds.
type Runtime struct {
	Format       string `flag:"format" default:"esm" values:"esm,cjs,iife,umd" help:"Module format of the output."`
	Platform     string `flag:"platform" default:"browser" values:"browser,node" help:"Where the output runs."`
	ChunkLoading string `flag:"chunk-loading" default:"auto" values:"auto,import,jsonp,require,async-node,import-scripts" help:"How chunks are fetched. auto follows the format and platform."`
	PublicPath   string `flag:"public-path" default:"auto" help:"URL prefix of chunks and assets. auto finds it from the script's own URL."`
	BaseURI      string `flag:"base-uri" help:"URL that a relative public path is resolved against, in place of the page's."`
	Crossorigin  string `flag:"crossorigin" default:"none" values:"none,anonymous,use-credentials" help:"The crossorigin attribute of the tags that load chunks."`
	Integrity    bool   `flag:"integrity" help:"Check chunks and style sheets with subresource integrity."`
	ChunkTimeout int    `flag:"chunk-timeout" default:"120000" help:"Milliseconds after which loading a chunk fails."`
}

// Resolve is the options that decide which file an import means.
type Resolve struct {
	External   []string          `flag:"external" help:"Leave imports of this package or path out of the bundle. * matches any text."`
	Alias      map[string]string `flag:"alias" help:"Import another package or path in place of this one."`
	Conditions []string          `flag:"conditions" help:"More conditions to match in exports and imports maps."`
	MainFields []string          `flag:"main-fields" help:"The package.json fields that name a package's main file, in order. The default follows the platform."`
}

// Link is the options that only the link reads.
type Link struct {
	LinkDefine              map[string]string `flag:"link-define" help:"Replace a global name or dotted path with a JSON value when linking. It recompiles nothing and folds no branch."`
	GlobalName              string            `flag:"global-name" help:"The global variable, or dotted path, that receives an iife or umd entry's exports."`
	Globals                 map[string]string `flag:"globals" help:"The global variable that holds an external, in iife and umd output."`
	EntryNames              string            `flag:"entry-names" default:"[name]" help:"Template for entry file names, with [name] and [hash]."`
	ChunkNames              string            `flag:"chunk-names" help:"Template for chunk file names. The default is [name]-[hash] for browsers and [name] for Node."`
	AssetNames              string            `flag:"asset-names" default:"[name]-[hash]" help:"Template for asset file names."`
	ManualChunks            map[string]string `flag:"manual-chunks" help:"Put the modules of a package, or whose path matches a pattern, in the named chunk: PATTERN=NAME."`
	MinChunkSize            int               `flag:"min-chunk-size" help:"Merge shared chunks smaller than this many bytes into others."`
	InlineDynamicImports    bool              `flag:"inline-dynamic-imports" help:"Keep the targets of import() in the entry's file."`
	PreserveModules         bool              `flag:"preserve-modules" help:"Write one file for each module."`
	PreserveEntrySignatures string            `flag:"preserve-entry-signatures" default:"strict" values:"strict,exports-only,allow-extension,false" help:"Whether an entry's file may export more than its module does. false drops its exports."`
	RuntimeChunk            string            `flag:"runtime-chunk" default:"inline" values:"inline,shared" help:"Put the runtime in each entry, or in one file that they share."`
	UniqueName              string            `flag:"unique-name" help:"Tells this bundle from others with the same entries on one page."`
	Banner                  string            `flag:"banner" help:"Code to put at the top of each JavaScript file."`
	Footer                  string            `flag:"footer" help:"Code to put at the end of each JavaScript file."`
	Manifest                bool              `flag:"manifest" help:"Write manifest.json, which maps each entry to its files and their integrity."`
	Metafile                bool              `flag:"metafile" help:"Write metafile.json, which describes inputs and outputs in esbuild's format."`
	Treeshake               bool              `flag:"treeshake" default:"true" help:"Leave out code that nothing uses."`
	ModuleSideEffects       string            `flag:"module-side-effects" default:"true" values:"true,false,no-external" help:"Whether importing a module, or an external, can matter when none of its exports is used. true follows sideEffects in package.json."`
	ShimMissingExports      bool              `flag:"shim-missing-exports" help:"Make an import of a missing export undefined, with a warning, in place of an error."`
	Pathinfo                bool              `flag:"pathinfo" help:"Mark each module in unminified output with its unused exports, and why it is wrapped."`
	Warnings                map[string]string `flag:"warnings" values:"off,warn,error" help:"Silence a warning or make it an error: NAME=LEVEL. The name all means every other warning."`
}

// Bundle is every option.
type Bundle struct {
	Profile
	Runtime
	Resolve
	Link
}

// Entry is an entry point. An empty name stands for the file's name without its extension.
type Entry struct {
	Name string
	Path string
}

// Maps reports whether objects need source map segments.
func (p Profile) Maps() bool { return p.Sourcemap != "none" }

// Loading returns the chunk loader, with auto worked out.
func (r Runtime) Loading() string {
	switch {
	case r.ChunkLoading != "auto":
		return r.ChunkLoading
	case r.Format == "esm":
		return "import"
	case r.Platform == "node" || r.Format == "cjs":
		return "require"
	}
	return "jsonp"
}
