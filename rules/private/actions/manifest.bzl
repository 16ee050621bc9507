"""JsManifest describes a target to the link: its objects, its package and its direct dependencies."""

load("//rules/private:flags.bzl", "display_label", "flag")
load(":config.bzl", "add_config")
load(":run.bzl", "declare_private", "run", "verb_args")

def manifest(ctx, objects, package_root = None):
    """Registers the action. It reads no object, so editing a source does not run it again.

    Args:
      ctx: The context of a rule with the attribute `deps` and, unless it is an npm package,
        `tsconfig` and `package_json`.
      objects: The target's object files.
      package_root: For an npm package, its package.json or its folder.

    Returns:
      The manifest.
    """
    out = declare_private(ctx, "manifest.json")
    args = verb_args(ctx, "manifest", out)
    args.add(display_label(ctx.label), format = "--label=%s")
    args.add_all([display_label(dep.label) for dep in ctx.attr.deps], format_each = "--dep=%s")
    args.add_all(objects, format_each = "--object=%s")
    args.add(flag("package-name", getattr(ctx.attr, "package_name", "")))
    args.add("/".join([part for part in (ctx.label.workspace_root, ctx.label.package) if part]), format = "--folder=%s")
    inputs = []
    if package_root:
        args.add_all([package_root], format_each = "--package=%s", expand_directories = False)
    else:
        inputs = add_config(ctx, args)
    run(ctx, args, inputs = inputs, outputs = [out], mnemonic = "JsManifest", progress_message = "Describing %{label}")
    return out
