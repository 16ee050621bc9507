"""The options of js_bundle and js_devserver. Do not edit: `make generate` writes this from toolchain/options."""

PROFILE_OPTIONS = {
    "target": attr.string_list(
        doc = "Oldest syntax level or engine to run on, such as es2020 or chrome100. Newer syntax is lowered.",
    ),
    "minify": attr.bool(
        doc = "Shorten names, whitespace and syntax.",
    ),
    "keep_names": attr.bool(
        doc = "Keep the .name of functions and classes when minifying.",
    ),
    "sourcemap": attr.string(
        doc = "Where source maps go.",
        default = "none",
        values = ["linked", "inline", "hidden", "none"],
    ),
    "define": attr.string_dict(
        doc = "Replace a global name or dotted path with a JSON value or another name when compiling.",
    ),
    "loader": attr.string_dict(
        doc = "How to read files with an extension, such as .svg=text. Values: js, jsx, ts, tsx, json, css, css-module, file, dataurl, text, binary.",
    ),
    "annotations": attr.bool(
        doc = "Trust @__PURE__ and @__NO_SIDE_EFFECTS__ comments.",
        default = True,
    ),
    "property_read_side_effects": attr.bool(
        doc = "Assume that reading a property of an unknown object may run a getter or throw.",
        default = True,
    ),
    "try_catch_deoptimization": attr.bool(
        doc = "Keep whatever is in a try block, where code tests for features.",
        default = True,
    ),
    "unknown_global_side_effects": attr.bool(
        doc = "Assume that reading an unknown global may throw.",
        default = True,
    ),
    "context": attr.string(
        doc = "The name or dotted path that this is at the top of an ES module, in place of undefined.",
    ),
}

RUNTIME_OPTIONS = {
    "format": attr.string(
        doc = "Module format of the output.",
        default = "esm",
        values = ["esm", "cjs", "iife", "umd"],
    ),
    "platform": attr.string(
        doc = "Where the output runs.",
        default = "browser",
        values = ["browser", "node"],
    ),
    "chunk_loading": attr.string(
        doc = "How chunks are fetched. auto follows the format and platform.",
        default = "auto",
        values = ["auto", "import", "jsonp", "require", "async-node", "import-scripts"],
    ),
    "public_path": attr.string(
        doc = "URL prefix of chunks and assets. auto finds it from the script's own URL.",
        default = "auto",
    ),
    "base_uri": attr.string(
        doc = "URL that a relative public path is resolved against, in place of the page's.",
    ),
    "crossorigin": attr.string(
        doc = "The crossorigin attribute of the tags that load chunks.",
        default = "none",
        values = ["none", "anonymous", "use-credentials"],
    ),
    "integrity": attr.bool(
        doc = "Check chunks and style sheets with subresource integrity.",
    ),
    "chunk_timeout": attr.int(
        doc = "Milliseconds after which loading a chunk fails.",
        default = 120000,
    ),
}

LINK_OPTIONS = {
    "external": attr.string_list(
        doc = "Leave imports of this package or path out of the bundle. * matches any text.",
    ),
    "alias": attr.string_dict(
        doc = "Import another package or path in place of this one.",
    ),
    "conditions": attr.string_list(
        doc = "More conditions to match in exports and imports maps.",
    ),
    "main_fields": attr.string_list(
        doc = "The package.json fields that name a package's main file, in order. The default follows the platform.",
    ),
    "link_define": attr.string_dict(
        doc = "Replace a global name or dotted path with a JSON value when linking. It recompiles nothing and folds no branch.",
    ),
    "global_name": attr.string(
        doc = "The global variable, or dotted path, that receives an iife or umd entry's exports.",
    ),
    "globals": attr.string_dict(
        doc = "The global variable that holds an external, in iife and umd output.",
    ),
    "entry_names": attr.string(
        doc = "Template for entry file names, with [name] and [hash].",
        default = "[name]",
    ),
    "chunk_names": attr.string(
        doc = "Template for chunk file names. The default is [name]-[hash] for browsers and [name] for Node.",
    ),
    "asset_names": attr.string(
        doc = "Template for asset file names.",
        default = "[name]-[hash]",
    ),
    "manual_chunks": attr.string_dict(
        doc = "Put the modules of a package, or whose path matches a pattern, in the named chunk: PATTERN=NAME.",
    ),
    "min_chunk_size": attr.int(
        doc = "Merge shared chunks smaller than this many bytes into others.",
    ),
    "inline_dynamic_imports": attr.bool(
        doc = "Keep the targets of import() in the entry's file.",
    ),
    "preserve_modules": attr.bool(
        doc = "Write one file for each module.",
    ),
    "preserve_entry_signatures": attr.string(
        doc = "Whether an entry's file may export more than its module does. false drops its exports.",
        default = "strict",
        values = ["strict", "exports-only", "allow-extension", "false"],
    ),
    "runtime_chunk": attr.string(
        doc = "Put the runtime in each entry, or in one file that they share.",
        default = "inline",
        values = ["inline", "shared"],
    ),
    "unique_name": attr.string(
        doc = "Tells this bundle from others with the same entries on one page.",
    ),
    "banner": attr.string(
        doc = "Code to put at the top of each JavaScript file.",
    ),
    "footer": attr.string(
        doc = "Code to put at the end of each JavaScript file.",
    ),
    "manifest": attr.bool(
        doc = "Write manifest.json, which maps each entry to its files and their integrity.",
    ),
    "metafile": attr.bool(
        doc = "Write metafile.json, which describes inputs and outputs in esbuild's format.",
    ),
    "treeshake": attr.bool(
        doc = "Leave out code that nothing uses.",
        default = True,
    ),
    "module_side_effects": attr.string(
        doc = "Whether importing a module, or an external, can matter when none of its exports is used. true follows sideEffects in package.json.",
        default = "true",
        values = ["true", "false", "no-external"],
    ),
    "shim_missing_exports": attr.bool(
        doc = "Make an import of a missing export undefined, with a warning, in place of an error.",
    ),
    "pathinfo": attr.bool(
        doc = "Mark each module in unminified output with its unused exports, and why it is wrapped.",
    ),
    "warnings": attr.string_dict(
        doc = "Silence a warning or make it an error: NAME=LEVEL. The name all means every other warning. Values: off, warn, error.",
    ),
}

SERVE_OPTIONS = {
    "port": attr.int(
        doc = "The port to listen on. 0 takes any that is free.",
        default = 8000,
    ),
    "host": attr.string(
        doc = "The address to listen on. 0.0.0.0 lets other machines read the sources.",
        default = "127.0.0.1",
    ),
    "allow_hosts": attr.string_list(
        doc = "A host name, besides localhost, by which pages may reach the server.",
    ),
    "base": attr.string(
        doc = "The URL path of the bundle's files. The default is the public path if that is one, or else /.",
    ),
    "proxy": attr.string_dict(
        doc = "Pass requests and WebSockets under a path to a backend: /api=http://localhost:8080.",
    ),
    "no_fallback": attr.bool(
        doc = "Answer 404, and not with the home page, when a browser navigates to a path that has no file.",
    ),
}

# The defaults that are not empty, false or zero.
DEFAULTS = {
    "sourcemap": "none",
    "annotations": True,
    "property_read_side_effects": True,
    "try_catch_deoptimization": True,
    "unknown_global_side_effects": True,
    "format": "esm",
    "platform": "browser",
    "chunk_loading": "auto",
    "public_path": "auto",
    "crossorigin": "none",
    "chunk_timeout": 120000,
    "entry_names": "[name]",
    "asset_names": "[name]-[hash]",
    "preserve_entry_signatures": "strict",
    "runtime_chunk": "inline",
    "treeshake": True,
    "module_side_effects": "true",
    "port": 8000,
    "host": "127.0.0.1",
}
