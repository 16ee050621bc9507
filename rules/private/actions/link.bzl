"""JsLink turns objects into a bundle."""

load("//rules/private:build_settings.bzl", "SettingInfo")
load("//rules/private:bundle_info.bzl", "add_bundle")
load(":run.bzl", "run", "verb_args")

def link(ctx, bundle):
    """Registers the action.

    Args:
      ctx: The context of a js_bundle.
      bundle: Its BundleInfo.

    Returns:
      The bundle's folder, and a list with the folder of its hidden source maps if it has any.
    """
    out = ctx.actions.declare_directory(ctx.label.name)
    hidden = [ctx.actions.declare_directory(ctx.label.name + ".maps")] if ctx.attr.sourcemap == "hidden" else []
    args = verb_args(ctx, "link", out)
    args.add_all(hidden, format_each = "--hidden-out=%s", expand_directories = False)
    add_bundle(args, bundle)
    status = [ctx.info_file, ctx.version_file] if ctx.attr.stamp and ctx.attr._stamping[SettingInfo].value else []
    args.add_all(status, format_each = "--status=%s")
    run(
        ctx,
        args,
        inputs = depset(status, transitive = [bundle.inputs]),
        outputs = [out] + hidden,
        mnemonic = "JsLink",
        progress_message = "Linking %{label}",
    )
    return out, hidden
