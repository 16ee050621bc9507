"""The js_devserver rule. Bazel compiles the objects, and the server links them, so that it can tell what an edit changed."""

load("//rules/private/actions:run.bzl", "TOOLCHAIN")
load(":bundle_info.bzl", "BundleInfo", "add_bundle")
load(":flags.bzl", "flag", "option_flags")
load(":launcher.bzl", "launcher", "runfile")
load(":options.bzl", "SERVE_OPTIONS")
load(":profile.bzl", "for_development")
load(":providers.bzl", "JsldInfo")

def _static_url(ctx, file):
    """Returns a file's path in its package, without static_root."""
    repository = "/../" + file.owner.repo_name if file.owner.repo_name else ""
    url = ("/" + file.short_path).removeprefix(repository).removeprefix("/" + file.owner.package if file.owner.package else "")
    root = "/" + ctx.attr.static_root.strip("/")
    if (url + "/").startswith(root + "/"):
        url = url.removeprefix(root) or "/"
    return url.replace("%", "%25").replace("=", "%3D")

def _js_devserver_impl(ctx):
    # A transition makes a list of any label attribute.
    bundle = ctx.attr.bundle[0][BundleInfo]
    files = [bundle.inputs]
    args = ctx.actions.args()
    add_bundle(args, bundle, runfile)
    args.add_all(option_flags(ctx.attr, SERVE_OPTIONS))
    args.add_all([flag("static", "%s=%s" % (_static_url(ctx, file), runfile(file))) for file in ctx.files.static])
    for package in ctx.attr.react_refresh or []:
        args.add_all(package[JsldInfo].manifests, map_each = runfile, format_each = "--refresh-manifest=%s")
        files += [package[JsldInfo].manifests, package[JsldInfo].objects]
    return launcher(ctx, "target-serve", args, depset(ctx.files.static, transitive = files))

js_devserver = rule(
    implementation = _js_devserver_impl,
    attrs = SERVE_OPTIONS | {
        "bundle": attr.label(doc = "The js_bundle to serve.", providers = [BundleInfo], mandatory = True, cfg = for_development),
        "react_refresh": attr.label(
            doc = "The npm package react-refresh, with which React components keep their state.",
            providers = [JsldInfo],
            cfg = for_development,
        ),
        "static": attr.label_list(doc = "Files and folders to serve as they are, each at its path in its package.", allow_files = True),
        "static_root": attr.string(doc = "A folder to leave out of those paths, such as public."),
    },
    executable = True,
    toolchains = [TOOLCHAIN],
)

def js_devserver_macro(name, tags = [], **kwargs):
    """Serves a development build of a bundle. Under `ibazel run`, it swaps each edit into the pages that are open."""
    js_devserver(name = name, tags = tags + ["ibazel_notify_changes"], **kwargs)
