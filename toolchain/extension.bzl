"""Makes @jsld_binary, whose toolchains run the program in $JSLD_BINARY, else a release's, else one built from source."""

load(":release.bzl", "BINARIES")

_LOADS = """\
load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load("@rules_jsld//rules:defs.bzl", "jsld_toolchain")
"""

_TOOLCHAIN = """
jsld_toolchain(
    name = "{name}",
    binary = "{binary}",
    exec_compatible_with = {constraints},
)
"""

def _program(windows):
    return "jsld.exe" if windows else "jsld"

def _download_impl(ctx):
    ctx.download(ctx.attr.url, ctx.attr.program, integrity = ctx.attr.integrity, executable = True)
    ctx.file("BUILD.bazel", "exports_files([%r])\n" % ctx.attr.program)

# One for each platform, so that Bazel fetches only the programs that it will run.
_download = repository_rule(
    implementation = _download_impl,
    attrs = {"url": attr.string(), "integrity": attr.string(), "program": attr.string()},
)

def _local_toolchain(ctx, given):
    path = ctx.workspace_root.get_child(given)  # An absolute path stays as it is.
    if not path.exists or path.is_dir:
        fail("JSLD_BINARY is %s, which is not a file. Build one with `go build ./toolchain/cmd/jsld` in rules_jsld, or unset it." % path)
    program = _program(given.endswith(".exe"))

    # A copy, since a sandbox hides /tmp, and a link into it would lead nowhere.
    ctx.file(program, ctx.read(path, watch = "yes"), executable = True, legacy_utf8 = False)
    return _TOOLCHAIN.format(name = "local", binary = program, constraints = "HOST_CONSTRAINTS")

def _binary_repository_impl(ctx):
    given = ctx.getenv("JSLD_BINARY")
    ctx.file("BUILD.bazel", _LOADS + (_local_toolchain(ctx, given) if given else ctx.attr.toolchains))

_binary_repository = repository_rule(implementation = _binary_repository_impl, attrs = {"toolchains": attr.string()})

def _binary_impl(ctx):
    released = ""
    for (os, cpu), (url, integrity) in BINARIES.items():
        name, program = "jsld_%s_%s" % (os, cpu), _program(os == "windows")
        _download(name = name, url = url, integrity = integrity, program = program)
        released += _TOOLCHAIN.format(name = name, binary = "@%s//:%s" % (name, program), constraints = ["@platforms//os:" + os, "@platforms//cpu:" + cpu])
    _binary_repository(
        name = "jsld_binary",
        toolchains = released or _TOOLCHAIN.format(name = "source", binary = "@rules_jsld//toolchain/cmd/jsld", constraints = []),
    )
    return ctx.extension_metadata(reproducible = True)

# An extension of its own, since the one behind use_repo_rule would load Gazelle to make this repository.
binary = module_extension(implementation = _binary_impl)
