"""The js_source_tree rule."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load("//rules/private/actions:tree.bzl", "tree")
load(":providers.bzl", "JsldInfo", "jsld_info")

def _js_source_tree_impl(ctx):
    folder = tree(ctx, jsld_info([], [], ctx.files.srcs, [dep[JsldInfo] for dep in ctx.attr.deps]))
    return DefaultInfo(files = depset([folder]), runfiles = ctx.runfiles([folder]))

js_source_tree = rule(
    implementation = _js_source_tree_impl,
    doc = "A folder with libraries' sources, their configuration and their `node_modules`, for a tool such as `tsc`.",
    attrs = {
        "deps": attr.label_list(doc = "The libraries. Written and generated files stand at their paths in the workspace.", providers = [JsldInfo]),
        "srcs": attr.label_list(doc = "More files to put in it.", allow_files = True),
    },
    toolchains = [TOOLCHAIN],
)
