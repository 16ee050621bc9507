"""The js_tsconfig rule."""

load(":providers.bzl", "TsconfigInfo")

def _js_tsconfig_impl(ctx):
    files = depset([ctx.file.src], transitive = [dep[DefaultInfo].files for dep in ctx.attr.deps])
    return [TsconfigInfo(file = ctx.file.src), DefaultInfo(files = files)]

js_tsconfig = rule(
    implementation = _js_tsconfig_impl,
    doc = "A tsconfig file together with those that it extends, to give as a `tsconfig`.",
    attrs = {
        "src": attr.label(doc = "The tsconfig file.", allow_single_file = True, mandatory = True),
        "deps": attr.label_list(doc = "What it extends: files, other js_tsconfig targets, or packages.", allow_files = True),
    },
)
