"""Makes a target that Bazel can run or test out of one of jsld's programs. toolchain/action/programs.go has the other side."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN", "declare_private")

_SCRIPT = """#!/bin/sh
runfiles=$0.runfiles
[ -d "$runfiles" ] || runfiles=$RUNFILES_DIR
cd "$runfiles"/{workspace} && exec {jsld} {program} {flags} "$@"
"""

def runfile(file):
    """Returns where a program finds a file."""
    return file.short_path

def _quote(text):
    return "'" + text.replace("'", "'\\''") + "'"

def launcher(ctx, program, args, files):
    """Writes the target's script.

    Args:
      ctx: The context of an executable rule.
      program: What jsld is to do.
      args: Args with the program's flags. They go in a file, which a server reads again after each build.
      files: A depset of the files that the program reads.

    Returns:
      DefaultInfo.
    """
    jsld = ctx.toolchains[TOOLCHAIN].jsld
    flags = declare_private(ctx, "flags")
    args.set_param_file_format("multiline")
    ctx.actions.write(flags, args)
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(script, is_executable = True, content = _SCRIPT.format(
        workspace = _quote(ctx.workspace_name),
        jsld = _quote("./" + runfile(jsld)),
        program = program,
        flags = _quote(runfile(flags)),
    ))
    return DefaultInfo(executable = script, runfiles = ctx.runfiles([jsld, flags], transitive_files = files))
