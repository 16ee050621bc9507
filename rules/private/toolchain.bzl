"""Declares a toolchain that supplies the jsld program."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":profile.bzl", "without_profile")

def _program_impl(ctx):
    return DefaultInfo(files = depset(ctx.files.binary))

# Build settings follow an edge to the execution platform, and one edge takes one transition.
# Without this second edge, jsld would be built again for each profile.
_program = rule(
    implementation = _program_impl,
    attrs = {"binary": attr.label(allow_single_file = True, cfg = without_profile)},
)

def _toolchain_info_impl(ctx):
    return platform_common.ToolchainInfo(jsld = ctx.file.program)

_toolchain_info = rule(
    implementation = _toolchain_info_impl,
    attrs = {"program": attr.label(allow_single_file = True, cfg = "exec")},
)

def jsld_toolchain(name, binary, **kwargs):
    """Declares a toolchain to give to `register_toolchains`.

    Args:
      name: Name of the toolchain.
      binary: The jsld program: a file, or a rule that builds it.
      **kwargs: Attributes of Bazel's `toolchain` rule, such as `exec_compatible_with`.
    """
    _program(name = name + ".program", binary = binary)
    _toolchain_info(name = name + ".info", program = name + ".program")
    native.toolchain(name = name, toolchain = name + ".info", toolchain_type = Label("//toolchain:type"), **kwargs)

def _current_jsld_impl(ctx):
    jsld = ctx.toolchains[TOOLCHAIN].jsld
    out = ctx.actions.declare_file(ctx.label.name + (".exe" if jsld.extension == "exe" else ""))
    ctx.actions.symlink(output = out, target_file = jsld, is_executable = True)
    return DefaultInfo(executable = out)

current_jsld = rule(
    implementation = _current_jsld_impl,
    doc = "The toolchain's program, to run outside an action.",
    executable = True,
    toolchains = [TOOLCHAIN],
)
