"""JsRuntime generates and compiles a bundle's runtime."""

load("//rules/private:flags.bzl", "option_flags")
load("//rules/private:options.bzl", "PROFILE_OPTIONS", "RUNTIME_OPTIONS")
load(":run.bzl", "declare_private", "run", "verb_args")

def runtime(ctx):
    """Registers the action, which has no input but options.

    Args:
      ctx: The context of a js_bundle.

    Returns:
      The runtime's object file.
    """
    out = declare_private(ctx, "runtime.jso")
    args = verb_args(ctx, "runtime", out)
    args.add_all(option_flags(ctx.attr, PROFILE_OPTIONS | RUNTIME_OPTIONS))
    run(ctx, args, outputs = [out], mnemonic = "JsRuntime", progress_message = "Generating the runtime of %{label}")
    return out
