"""Runs a verb of jsld. toolchain/action has the other side of each."""

TOOLCHAIN = Label("//toolchain:type")

_EXECUTION_REQUIREMENTS = {
    "requires-worker-protocol": "proto",
    "supports-multiplex-sandboxing": "1",
    "supports-multiplex-workers": "1",
    "supports-path-mapping": "1",
    "supports-worker-cancellation": "1",
    "supports-workers": "1",
    "worker-key-mnemonic": "Jsld",
}

def verb_args(ctx, verb, out):
    """Starts the arguments of an action.

    Add only `--flag=value` to them: Bazel reads a line that starts with @ as another flag file.
    Add a path as its File, never as a string, so that Bazel can map it.

    Args:
      ctx: The rule's context.
      verb: What jsld is to do.
      out: The File or folder that it writes.

    Returns:
      Args.
    """
    args = ctx.actions.args()
    args.use_param_file("@%s", use_always = True)
    args.set_param_file_format("multiline")
    args.add(verb)
    args.add_all([out], format_each = "--out=%s", expand_directories = False)
    return args

def run(ctx, args, **kwargs):
    """Registers an action that the persistent worker can serve."""
    ctx.actions.run(
        executable = ctx.toolchains[TOOLCHAIN].jsld,
        arguments = [args],
        execution_requirements = _EXECUTION_REQUIREMENTS,
        toolchain = TOOLCHAIN,
        **kwargs
    )

def declare_private(ctx, name):
    """Declares a file in the folder of the target's intermediate outputs."""
    return ctx.actions.declare_file("%s.jsld/%s" % (ctx.label.name, name))
