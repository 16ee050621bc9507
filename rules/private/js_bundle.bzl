"""The js_bundle rule."""

load("//rules/private/actions:link.bzl", "link")
load("//rules/private/actions:report.bzl", "SizesInfo", "report")
load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load("//rules/private/actions:runtime.bzl", "runtime")
load(":bundle_info.bzl", "bundle_info")
load(":js_why.bzl", "js_why")
load(":options.bzl", "LINK_OPTIONS", "PROFILE_OPTIONS", "RUNTIME_OPTIONS")
load(":paths.bzl", "join")
load(":profile.bzl", "with_profile", "without_profile")
load(":providers.bzl", "JsldInfo")
load(":sources.bzl", "SOURCE_ATTRS", "compile_sources")

def _entries(ctx):
    entries = [("", file) for file in ctx.files.entry_points]
    for name, target in ctx.attr.named_entry_points.items():
        files = target[DefaultInfo].files.to_list()
        if len(files) != 1:
            fail("the entry point %r must be one file, but %s has %d." % (name, target.label, len(files)), attr = "named_entry_points")
        entries.append((name, files[0]))
    if not entries and not ctx.attr.entry_paths:
        fail("name the file that the bundle starts from, as in entry_points = [\"main.ts\"].", attr = "entry_points")
    return entries

def _js_bundle_impl(ctx):
    entries = _entries(ctx)

    # An entry point that a library already holds keeps that library's settings and dependencies.
    own = {file.short_path: file for _, file in entries}
    for dep in ctx.attr.deps:
        for src in dep[JsldInfo].srcs:
            own.pop(src.short_path, None)

    info = compile_sources(ctx, ctx.files.srcs + own.values())
    entries += [("", join(ctx.label.workspace_root, ctx.label.package, path)) for path in ctx.attr.entry_paths]
    bundle = bundle_info(ctx, entries, info, runtime(ctx))
    folder, hidden = link(ctx, bundle)
    page, sizes = report(ctx, bundle)
    return [
        bundle,
        SizesInfo(file = sizes),
        DefaultInfo(files = depset([folder]), runfiles = ctx.runfiles([folder])),
        OutputGroupInfo(hidden_sourcemaps = hidden, objects = info.objects, report = [page]),
    ]

js_bundle = rule(
    implementation = _js_bundle_impl,
    doc = "Links entry points, and all that they import, into a folder with the target's name.",
    attrs = SOURCE_ATTRS | PROFILE_OPTIONS | RUNTIME_OPTIONS | LINK_OPTIONS | {
        "entry_points": attr.label_list(
            doc = "The files to start from. main.tsx is written as main.js.",
            allow_files = True,
            cfg = without_profile,
        ),
        "entry_paths": attr.string_list(doc = "More files to start from, by their paths in the package. Use it for one inside a generated folder."),
        "named_entry_points": attr.string_keyed_label_dict(
            doc = "More files to start from, each under the name to write it as, without an extension.",
            allow_files = True,
            cfg = without_profile,
        ),
        "stamp": attr.bool(doc = "Replace each `{KEY}` in `link_define` with the workspace status under `--stamp`, and otherwise with nothing."),
        "_stamping": attr.label(default = "//rules/private:stamping"),
    },
    cfg = with_profile,
    toolchains = [TOOLCHAIN],
)

def js_bundle_macro(name, **kwargs):
    """Declares a bundle, and `<name>.why`, which says what keeps a module in it."""
    js_bundle(name = name, **kwargs)
    js_why(name = name + ".why", bundle = ":" + name, tags = ["manual"], testonly = kwargs.get("testonly"))
