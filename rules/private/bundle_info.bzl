"""What it takes to link a bundle, for its own actions and for the targets that run with it."""

load(":flags.bzl", "display_label", "flag", "option_flags")
load(":options.bzl", "LINK_OPTIONS", "PROFILE_OPTIONS", "RUNTIME_OPTIONS")

BundleInfo = provider(
    "All that a link reads.",
    fields = {
        "entries": "list of (name, File or path). An empty name stands for the file's own.",
        "flags": "list of string: the bundle's options.",
        "inputs": "depset of File: the runtime, the manifests and the objects.",
        "manifests": "depset of File",
        "runtime": "File: the runtime's object.",
    },
)

def bundle_info(ctx, entries, info, runtime):
    """Describes a bundle.

    Args:
      ctx: The context of a js_bundle.
      entries: Its entry points, as BundleInfo has them.
      info: Its JsldInfo.
      runtime: The runtime's object file.

    Returns:
      BundleInfo.
    """
    flags = option_flags(ctx.attr, list(PROFILE_OPTIONS | RUNTIME_OPTIONS | LINK_OPTIONS) + ["stamp"])
    if not ctx.attr.unique_name:
        flags.append(flag("unique-name", display_label(ctx.label)))
    return BundleInfo(
        entries = entries,
        flags = flags,
        inputs = depset([runtime], transitive = [info.manifests, info.objects]),
        manifests = info.manifests,
        runtime = runtime,
    )

def add_bundle(args, bundle, path = None):
    """Adds the flags that describe a bundle. They name only the manifests, which name the objects.

    Args:
      args: Args.
      bundle: BundleInfo.
      path: A function that says where a file is, if not where an action finds it.
    """
    args.add_all(bundle.flags)
    for name, file in bundle.entries:
        args.add(flag("entry-name", name))
        args.add(file, format = "--entry=%s")
    args.add_all([bundle.runtime], map_each = path, format_each = "--runtime=%s")
    args.add_all(bundle.manifests, map_each = path, format_each = "--target-manifest=%s")
