"""Compiles first-party sources, for js_library and js_bundle alike."""

load("//rules/private/actions:compile.bzl", "compile")
load("//rules/private/actions:manifest.bzl", "manifest")
load("//rules/private/actions:settings.bzl", "settings")
load(":build_settings.bzl", "SettingInfo")
load(":foreign.bzl", "adopt")
load(":profile.bzl", "without_profile")
load(":providers.bzl", "JsldInfo", "jsld_info")

SOURCE_ATTRS = {
    "srcs": attr.label_list(
        doc = "Files and folders of any kind, written or generated. Type declarations are not compiled, and x.map is the source map that x comes with.",
        allow_files = True,
        cfg = without_profile,
    ),
    "deps": attr.label_list(
        doc = "The libraries and packages that the sources import: ours, or those of another rule set such as rules_js.",
        aspects = [adopt],
    ),
    "tsconfig": attr.label(
        doc = "The sources' tsconfig.json, or a js_tsconfig if it extends other files.",
        allow_files = True,
        cfg = without_profile,
    ),
    "package_json": attr.label(
        doc = "The sources' package.json, for its name, type, exports, imports, browser and sideEffects.",
        allow_single_file = True,
        cfg = without_profile,
    ),
    "batch": attr.bool(doc = "Compile all the sources in one action, in place of one action for each."),
    "_batch": attr.label(default = "//rules:batch"),
    "_profile": attr.label(default = "//rules:profile"),
}

_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")

def compile_sources(ctx, srcs):
    """Registers the actions that compile and describe a target.

    Args:
      ctx: The context of a rule with SOURCE_ATTRS.
      srcs: The files and folders to compile.

    Returns:
      JsldInfo.
    """
    files = {}
    for src in srcs:
        # A generated file hides a source file at the same path.
        if not src.short_path.endswith(_DECLARATIONS) and not (src.is_source and src.short_path in files):
            files[src.short_path] = src

    target_settings = settings(ctx, srcs)
    objects = []
    if ctx.attr.batch or ctx.attr._batch[SettingInfo].value:
        objects.append(compile(ctx, "srcs", files.values(), target_settings))
    else:
        package = ctx.label.package + "/" if ctx.label.package else ""
        for path, src in files.items():
            if path.endswith(".map") and path.removesuffix(".map") in files:
                continue
            own_map = files.get(path + ".map")
            objects.append(compile(ctx, _object_name(path, package), [src, own_map] if own_map else [src], target_settings))
    described = manifest(ctx, objects, deps = ctx.attr.deps, configured = True, package_name = getattr(ctx.attr, "package_name", ""))
    return jsld_info([described], objects, srcs, [dep[JsldInfo] for dep in ctx.attr.deps])

def _object_name(short_path, package):
    if short_path.startswith("../"):
        return "external/" + short_path.removeprefix("../")
    if short_path.startswith(package):
        return "srcs/" + short_path.removeprefix(package)
    return "workspace/" + short_path
