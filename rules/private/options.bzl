"""The options of js_bundle. Do not edit: `make generate` writes this from toolchain/options."""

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
    "pathinfo": attr.bool(
        doc = "Mark each module in unminified output with its unused exports, and why it is wrapped.",
    ),
    "warnings": attr.string_dict(
        doc = "Silence a warning or make it an error: NAME=LEVEL. The name all means every other warning. Values: off, warn, error.",
    ),
}

# The defaults that are not empty, false or zero.
DEFAULTS = {
    "sourcemap": "none",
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
}
