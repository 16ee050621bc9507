"""JsSettings extracts what compiling needs from a target's tsconfig and package.json."""

load(":config.bzl", "add_config")
load(":run.bzl", "declare_private", "run", "verb_args")

def settings(ctx, srcs):
    """Registers the action. An edit that leaves its output the same recompiles nothing.

    Args:
      ctx: The context of a rule with the attributes `tsconfig` and `package_json`.
      srcs: The target's sources.

    Returns:
      A list with the output, or an empty one if the target has neither file.
    """
    if not ctx.attr.tsconfig and not ctx.attr.package_json:
        return []
    out = declare_private(ctx, "settings.json")
    args = verb_args(ctx, "settings", out)
    args.add_all(srcs[:1], format_each = "--src=%s", expand_directories = False)
    inputs = add_config(ctx, args)
    run(ctx, args, inputs = inputs, outputs = [out], mnemonic = "JsSettings", progress_message = "Reading the settings of %{label}")
    return [out]
