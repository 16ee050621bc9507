"""The rules that the npm extension's repositories are made of. hub.bzl says how they fit together."""

load("//rules/private:providers.bzl", "JsldInfo", "jsld_info")
load("//rules/private/actions:manifest.bzl", "manifest")
load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load("//rules/private/actions:tarball.bzl", "compile_tarball", "unpack")

def _npm_tarball_impl(ctx):
    return [DefaultInfo(files = depset([unpack(ctx)])), OutputGroupInfo(objects = [compile_tarball(ctx)])]

npm_tarball = rule(
    implementation = _npm_tarball_impl,
    doc = "One version of a package. It is compiled straight from its tarball, so Bazel tracks one file and not thousands.",
    attrs = {
        "src": attr.label(allow_single_file = True),
        "patches": attr.label_list(allow_files = True),
        "package_name": attr.string(),
        "all_files": attr.bool(),
        "_profile": attr.label(default = "//rules:profile"),
    },
    toolchains = [TOOLCHAIN],
)

def _npm_instance_impl(ctx):
    objects = ctx.attr.tarball[OutputGroupInfo].objects.to_list()
    described = manifest(ctx, objects, mount = ctx.attr.mount, imports = ctx.attr.packages)
    return [jsld_info([described], objects, ctx.files.tarball, [], installed = [(ctx.attr.mount, ctx.file.tarball)])]

npm_instance = rule(
    implementation = _npm_instance_impl,
    doc = "A tarball at one place in node_modules, with the folder of each package that it imports.",
    attrs = {
        "tarball": attr.label(allow_single_file = True),
        "mount": attr.string(),
        "packages": attr.string_dict(),
    },
    toolchains = [TOOLCHAIN],
)

def _npm_dependency_impl(ctx):
    infos = [instance[JsldInfo] for instance in ctx.attr.instances]
    described = manifest(ctx, [], root = ctx.attr.folder, package_name = ctx.attr.package_name, known_as = ctx.attr.known_as)
    return [jsld_info([described], [], infos[0].srcs, infos), DefaultInfo(files = depset(infos[0].srcs))]

npm_dependency = rule(
    implementation = _npm_dependency_impl,
    doc = "A name that a project imports. Its instance comes first, and then all that it can reach.",
    attrs = {
        "package_name": attr.string(),
        "folder": attr.string(),
        "known_as": attr.string(),
        "instances": attr.label_list(providers = [JsldInfo]),
    },
    toolchains = [TOOLCHAIN],
)
