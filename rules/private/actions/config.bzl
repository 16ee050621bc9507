"""Hands a target's tsconfig and package.json to the actions that read them."""

load("//rules/private:providers.bzl", "TsconfigInfo")

def add_config(ctx, args):
    """Adds the flags for the `tsconfig` and `package_json` attributes.

    Args:
      ctx: The rule's context.
      args: The action's Args.

    Returns:
      A depset of the files that the action must have as inputs.
    """
    args.add_all(ctx.files.package_json, format_each = "--package-json=%s")
    if not ctx.attr.tsconfig:
        return depset(ctx.files.package_json)

    # A transition makes a list of any label attribute.
    tsconfig = ctx.attr.tsconfig[0]
    files = tsconfig[DefaultInfo].files
    if TsconfigInfo in tsconfig:
        args.add(tsconfig[TsconfigInfo].file, format = "--tsconfig=%s")
        args.add_all(files, format_each = "--extended=%s")
    elif len(ctx.files.tsconfig) == 1:
        args.add(ctx.files.tsconfig[0], format = "--tsconfig=%s")
    else:
        fail("%s is not one file. To give a tsconfig with those that it extends, use js_tsconfig." % tsconfig.label, attr = "tsconfig")
    return depset(ctx.files.package_json, transitive = [files])
