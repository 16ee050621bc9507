"""The js_package rule."""

load("//rules/private/actions:compile.bzl", "compile")
load("//rules/private/actions:manifest.bzl", "manifest")
load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":profile.bzl", "without_profile")
load(":providers.bzl", "JsldInfo", "jsld_info")

def _root(srcs):
    """Returns the outermost package.json, or the one folder that holds the package."""
    if len(srcs) == 1:
        return srcs[0]
    found = [src for src in srcs if src.basename == "package.json"]
    if not found:
        fail("give one folder, or files that include the package's package.json. If this is a glob, install the package first.", attr = "srcs")
    return min(found, key = lambda file: len(file.short_path))

def _js_package_impl(ctx):
    srcs = ctx.files.srcs
    root = _root(srcs)
    objects = [compile(ctx, "package", srcs, package_root = root, all_files = ctx.attr.all_files)]
    described = manifest(ctx, objects, deps = ctx.attr.deps, package_root = root, package_name = ctx.attr.package_name)
    info = jsld_info([described], objects, srcs, [dep[JsldInfo] for dep in ctx.attr.deps])
    return [info, DefaultInfo(files = depset(srcs)), OutputGroupInfo(objects = info.objects)]

js_package = rule(
    implementation = _js_package_impl,
    doc = "An npm package, compiled as one action. An error in one of its files fails only a bundle that reaches the file.",
    attrs = {
        "srcs": attr.label_list(
            doc = "The package's files, or one folder that holds them.",
            allow_files = True,
            mandatory = True,
            cfg = without_profile,
        ),
        "deps": attr.label_list(doc = "The packages that this one imports.", providers = [JsldInfo]),
        "package_name": attr.string(doc = "The name by which it is imported. The default is the name in its package.json."),
        "all_files": attr.bool(doc = "Also compile the files that its exports map cannot reach, for an alias or a relative import."),
        "_profile": attr.label(default = "//rules:profile"),
    },
    provides = [JsldInfo],
    toolchains = [TOOLCHAIN],
)
