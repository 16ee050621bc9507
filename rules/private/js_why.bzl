"""The rule behind a bundle's <name>.why."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":bundle_info.bzl", "BundleInfo", "add_bundle")
load(":launcher.bzl", "launcher", "runfile")

def _js_why_impl(ctx):
    bundle = ctx.attr.bundle[BundleInfo]
    args = ctx.actions.args()
    add_bundle(args, bundle, runfile)
    return launcher(ctx, "target-why", args, bundle.inputs)

js_why = rule(
    implementation = _js_why_impl,
    doc = "Prints the chain that keeps MODULE or MODULE#export, its argument, in a bundle.",
    attrs = {"bundle": attr.label(providers = [BundleInfo], mandatory = True)},
    executable = True,
    toolchains = [TOOLCHAIN],
)
