"""The js_bundle_size_test rule."""

load("//rules/private/actions:report.bzl", "SizesInfo")
load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":flags.bzl", "flag")
load(":launcher.bzl", "launcher", "runfile")

def _js_bundle_size_test_impl(ctx):
    if not ctx.attr.max_size and not ctx.attr.max_first_load:
        fail("set a budget, as in max_size = \"200 kB\" or max_first_load = {\"main\": \"80 kB\"}.")
    sizes = ctx.attr.bundle[SizesInfo].file
    args = ctx.actions.args()
    args.add(flag("sizes", runfile(sizes)))
    args.add(flag("max-size", ctx.attr.max_size))
    args.add_all([flag("max-first-load", "%s=%s" % item) for item in ctx.attr.max_first_load.items()])
    args.add(flag("gzip", ctx.attr.gzip))
    return launcher(ctx, "target-size", args, depset([sizes]))

js_bundle_size_test = rule(
    implementation = _js_bundle_size_test_impl,
    doc = "Fails when a bundle passes its budget, and names the largest modules. A size is a number with B, kB, MB, KiB or MiB.",
    attrs = {
        "bundle": attr.label(doc = "The js_bundle.", providers = [SizesInfo], mandatory = True),
        "max_size": attr.string(doc = "The most that all its files may come to, source maps aside."),
        "max_first_load": attr.string_dict(doc = "For an entry's name, the most that the scripts and style sheets which it loads at once may come to."),
        "gzip": attr.bool(doc = "Measure each file after gzip."),
    },
    test = True,
    toolchains = [TOOLCHAIN],
)
