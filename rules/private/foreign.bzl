"""Lets a target of another rule set be a dependency, by its files alone.

rules_js keeps each package in a folder under node_modules/.aspect_rules_js, joins them with symbolic
links, and puts all of those in a target's runfiles. So none of its providers has to be loaded.
"""

load("//rules/private/actions:compile.bzl", "compile")
load("//rules/private/actions:manifest.bzl", "manifest")
load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":providers.bzl", "JsldInfo", "jsld_info")

def _adopt_impl(target, ctx):
    if JsldInfo in target:
        return []
    default = target[DefaultInfo]
    files = depset(transitive = [default.files, default.default_runfiles.files]).to_list()
    srcs, links, objects, manifests = [], [], [], []
    for file in files:
        if "/node_modules/" not in "/" + file.short_path:
            srcs.append(file)
        elif file.is_directory:
            name = "packages/%d" % len(objects)
            objects.append(compile(ctx, name, [file], package_root = file))
            manifests.append(manifest(ctx, objects[-1:], name = name, package_root = file, foreign = True))
        elif not file.dirname.endswith("/.bin"):
            links.append(file)
    own = [compile(ctx, "srcs", srcs)] if srcs else []
    manifests.append(manifest(ctx, own, links = links, foreign = True))
    return [jsld_info(manifests, objects + own, srcs, [])]

adopt = aspect(
    implementation = _adopt_impl,
    attrs = {"_profile": attr.label(default = "//rules:profile")},
    toolchains = [TOOLCHAIN],
)
