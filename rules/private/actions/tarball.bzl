"""The two actions that read an npm package's tarball. `ctx` is the context of an npm_tarball."""

load("//rules/private:build_settings.bzl", "SettingInfo")
load("//rules/private:flags.bzl", "flag")
load(":run.bzl", "declare_private", "run", "verb_args")

def _read_tarball(ctx, verb, out, flags, mnemonic, doing):
    args = verb_args(ctx, verb, out)
    args.add(ctx.file.src, format = "--tarball=%s")
    args.add_all(ctx.files.patches, format_each = "--patch=%s")
    args.add_all([flag("package-name", ctx.attr.package_name)] + flags)
    run(ctx, args, inputs = [ctx.file.src] + ctx.files.patches, outputs = [out], mnemonic = mnemonic, progress_message = doing + ctx.attr.package_name)
    return out

def compile_tarball(ctx):
    """Registers a JsCompile, and returns its object file."""
    flags = ctx.attr._profile[SettingInfo].value + [flag("all-files", ctx.attr.all_files)]
    return _read_tarball(ctx, "compile", declare_private(ctx, "package.jso"), flags, "JsCompile", "Compiling ")

def unpack(ctx):
    """Registers a JsUnpack, which no bundle needs, and returns its folder."""
    return _read_tarball(ctx, "unpack", ctx.actions.declare_directory("node_modules/" + ctx.attr.package_name), [], "JsUnpack", "Unpacking ")
