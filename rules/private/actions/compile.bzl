"""JsCompile turns sources into an object file."""

load("//rules/private:build_settings.bzl", "SettingInfo")
load(":run.bzl", "declare_private", "run", "verb_args")

def compile(ctx, name, srcs, settings = [], package_root = None, all_files = False):
    """Registers the action.

    Args:
      ctx: The context of a rule with the attribute `_profile`.
      name: The output's name, without its extension.
      srcs: Files and folders, with any source maps that they come with.
      settings: The result of `settings`.
      package_root: For an npm package, its package.json or its folder.
      all_files: For an npm package, whether to compile what its exports cannot reach.

    Returns:
      The object file.
    """
    out = declare_private(ctx, name + ".jso")
    args = verb_args(ctx, "compile", out)
    args.add_all(ctx.attr._profile[SettingInfo].value)
    args.add_all(settings, format_each = "--settings=%s")
    args.add_all(srcs, format_each = "--src=%s", expand_directories = False)
    if package_root:
        args.add_all([package_root], format_each = "--package=%s", expand_directories = False)
    if all_files:
        args.add("--all-files")
    run(
        ctx,
        args,
        inputs = srcs + settings,
        outputs = [out],
        mnemonic = "JsCompile",
        progress_message = "Compiling %{input}" if len(srcs) == 1 else "Compiling %{label}",
    )
    return out
