"""JsLink turns objects into a bundle."""

load("//rules/private:flags.bzl", "display_label", "flag", "option_flags")
load("//rules/private:options.bzl", "LINK_OPTIONS", "PROFILE_OPTIONS", "RUNTIME_OPTIONS")
load(":run.bzl", "run", "verb_args")

def link(ctx, entries, info, runtime):
    """Registers the action. Its arguments name only the manifests, which name the objects.

    Args:
      ctx: The context of a js_bundle.
      entries: A list of (name, File). An empty name stands for the file's own.
      info: The bundle's JsldInfo.
      runtime: The runtime's object file.

    Returns:
      The bundle's folder, and a list with the folder of its hidden source maps if it has any.
    """
    out = ctx.actions.declare_directory(ctx.label.name)
    hidden = [ctx.actions.declare_directory(ctx.label.name + ".maps")] if ctx.attr.sourcemap == "hidden" else []
    args = verb_args(ctx, "link", out)
    args.add_all(hidden, format_each = "--hidden-out=%s", expand_directories = False)
    args.add_all(option_flags(ctx.attr, PROFILE_OPTIONS | RUNTIME_OPTIONS | LINK_OPTIONS))
    if not ctx.attr.unique_name:
        args.add(flag("unique-name", display_label(ctx.label)))
    for name, file in entries:
        args.add(flag("entry-name", name))
        args.add(file, format = "--entry=%s")
    args.add(runtime, format = "--runtime=%s")
    args.add_all(info.manifests, format_each = "--target-manifest=%s")
    run(
        ctx,
        args,
        inputs = depset([runtime], transitive = [info.manifests, info.objects]),
        outputs = [out] + hidden,
        mnemonic = "JsLink",
        progress_message = "Linking %{label}",
    )
    return out, hidden
