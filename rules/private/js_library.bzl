"""The js_library rule."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":providers.bzl", "JsldInfo")
load(":sources.bzl", "SOURCE_ATTRS", "compile_sources")

def _js_library_impl(ctx):
    info = compile_sources(ctx, ctx.files.srcs)

    # As default outputs, the objects would make //... compile each file for no bundle's profile too.
    return [info, DefaultInfo(files = depset(info.srcs)), OutputGroupInfo(objects = info.objects)]

js_library = rule(
    implementation = _js_library_impl,
    doc = "Sources that bundles share. Each is compiled once for all the bundles that have one profile.",
    attrs = SOURCE_ATTRS | {
        "package_name": attr.string(
            doc = "The name by which targets that depend on this one import it. The default is the name in package_json.",
        ),
    },
    provides = [JsldInfo],
    toolchains = [TOOLCHAIN],
)
