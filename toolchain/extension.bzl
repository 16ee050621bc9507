"""Makes @jsld_binary, whose toolchain runs either the program in $JSLD_BINARY or one built from source."""

_BUILD = """\
load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load("@rules_jsld//rules:defs.bzl", "jsld_toolchain")

jsld_toolchain(
    name = "toolchain",
    binary = "{binary}",
    exec_compatible_with = {constraints},
)
"""

def _binary_repository_impl(ctx):
    prebuilt = ctx.getenv("JSLD_BINARY")
    if not prebuilt:
        ctx.file("BUILD.bazel", _BUILD.format(binary = "@rules_jsld//toolchain/cmd/jsld", constraints = "[]"))
        return
    path = ctx.workspace_root.get_child(prebuilt)  # An absolute path stays as it is.
    if not path.exists or path.is_dir:
        fail("JSLD_BINARY is %s, which is not a file. Build one with `go build ./toolchain/cmd/jsld` in rules_jsld, or unset it to let Bazel build one." % path)
    name = "jsld.exe" if prebuilt.endswith(".exe") else "jsld"

    # A copy, since a sandbox hides /tmp, and a link into it would lead nowhere.
    ctx.file(name, ctx.read(path, watch = "yes"), executable = True, legacy_utf8 = False)
    ctx.file("BUILD.bazel", _BUILD.format(binary = name, constraints = "HOST_CONSTRAINTS"))

_binary_repository = repository_rule(implementation = _binary_repository_impl)

def _binary_impl(ctx):
    _binary_repository(name = "jsld_binary")
    return ctx.extension_metadata(reproducible = True)

# An extension of its own, since the one behind use_repo_rule would load Gazelle to make this repository.
binary = module_extension(implementation = _binary_impl)
