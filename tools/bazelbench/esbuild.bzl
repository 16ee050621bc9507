"""The peer in the benchmark: esbuild as one sandboxed action, with the options of the js_bundle."""

load("@rules_jsld//rules:defs.bzl", "JsldInfo")

def _esbuild_impl(ctx):
    out = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.file.tool,
        arguments = [
            ctx.file.entry.path,
            "--outdir=" + out.path,
            "--bundle",
            "--splitting",
            "--format=esm",
            "--minify",
            "--sourcemap",
            '--define:process.env.NODE_ENV="production"',
            "--preserve-symlinks",  # Or it would follow them out of the sandbox.
            "--log-level=error",
        ],
        inputs = depset(
            [ctx.file.entry, ctx.file.tsconfig],
            transitive = [dep[JsldInfo].transitive_srcs for dep in ctx.attr.deps],
        ),
        outputs = [out],
        mnemonic = "Esbuild",
    )
    return DefaultInfo(files = depset([out]))

esbuild = rule(
    implementation = _esbuild_impl,
    attrs = {
        "deps": attr.label_list(providers = [JsldInfo]),
        "entry": attr.label(allow_single_file = True),
        "tool": attr.label(allow_single_file = True, default = "//:esbuild.bin"),
        "tsconfig": attr.label(allow_single_file = True),
    },
)
