"""JsManifest describes a target to the link: its objects, its package and its direct dependencies."""

load("//rules/private:flags.bzl", "display_label", "flag")
load("//rules/private:paths.bzl", "join")
load(":config.bzl", "add_config")
load(":run.bzl", "declare_private", "run", "verb_args")

def manifest(ctx, objects, name = "manifest", deps = [], configured = False, package_root = None, links = [], imports = {}, **fields):
    """Registers the action. It reads no object, so editing a source does not run it again.

    Args:
      ctx: The context of a rule or an aspect.
      objects: The target's object files.
      name: The output's name, without its extension.
      deps: Its direct dependencies.
      configured: Whether the rule has the attributes `tsconfig` and `package_json`.
      package_root: For an npm package on disk, its package.json or its folder.
      links: Its symbolic links.
      imports: The folder of each package that a lock file lets it import.
      **fields: More flags of `jsld manifest`, which toolchain/action/manifest.go describes.

    Returns:
      The manifest.
    """
    out = declare_private(ctx, name + ".json")
    args = verb_args(ctx, "manifest", out)
    args.add(display_label(ctx.label), format = "--label=%s")
    args.add(join(ctx.label.workspace_root, ctx.label.package), format = "--folder=%s")
    args.add_all([display_label(dep.label) for dep in deps], format_each = "--dep=%s")
    args.add_all(objects, format_each = "--object=%s")
    args.add_all([package_root] if package_root else [], format_each = "--package=%s", expand_directories = False)
    args.add_all(links, format_each = "--link=%s")
    args.add_all([flag("imports", "%s=%s" % item) for item in imports.items()])
    args.add_all([flag(key.replace("_", "-"), value) for key, value in fields.items()])
    inputs = add_config(ctx, args) if configured else links
    run(ctx, args, inputs = inputs, outputs = [out], mnemonic = "JsManifest", progress_message = "Describing %{label}")
    return out
