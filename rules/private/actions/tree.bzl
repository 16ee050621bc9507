"""JsTree lays sources and packages out as Node expects them."""

load("//rules/private:flags.bzl", "flag")
load(":run.bzl", "run", "verb_args")

def _mount(installed):
    return flag("mount", installed[0])

def _unpacked(installed):
    return installed[1].path

def tree(ctx, info):
    """Registers the action.

    Args:
      ctx: The rule's context.
      info: The JsldInfo of all that goes in the tree.

    Returns:
      The folder.
    """
    out = ctx.actions.declare_directory(ctx.label.name)
    args = verb_args(ctx, "tree", out)
    args.add_all(info.manifests, format_each = "--target-manifest=%s")
    args.add_all(info.transitive_srcs, format_each = "--src=%s", expand_directories = False)
    args.add_all(info.installed, map_each = _mount)
    args.add_all(info.installed, map_each = _unpacked, format_each = "--unpacked=%s")
    inputs = depset(transitive = [info.manifests, info.transitive_srcs])
    run(ctx, args, inputs = inputs, outputs = [out], mnemonic = "JsTree", progress_message = "Laying out %{label}")
    return out
