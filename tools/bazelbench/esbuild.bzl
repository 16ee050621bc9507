"""The peer in the benchmark: esbuild as one sandboxed action, with the options of the js_bundle."""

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
        inputs = ctx.files.srcs,
        outputs = [out],
        mnemonic = "Esbuild",
    )
    return DefaultInfo(files = depset([out]))

esbuild = rule(
    implementation = _esbuild_impl,
    attrs = {
        "entry": attr.label(allow_single_file = True),
        "srcs": attr.label_list(allow_files = True),
        "tool": attr.label(allow_single_file = True, default = "//:esbuild.bin"),
    },
)
