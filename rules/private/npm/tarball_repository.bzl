"""The repository of one version of one package. Bazel fetches it when a build first needs it."""

load(":build_file.bzl", "build_file", "target")
load(":npmrc.bzl", "authorize", "read_settings")

def _addresses(ctx, settings):
    """Returns where to look: in the configured registry, and then where the lock file found it."""
    name, address = ctx.attr.package, ctx.attr.address
    in_registry = "/%s/-/%s-%s.tgz" % (name, name.rpartition("/")[2], ctx.attr.version)
    if address.startswith("file:"):
        return ["file:///" + str(ctx.path(ctx.attr.project).get_child(address.removeprefix("file:"))).lstrip("/").replace("%", "%25").replace(" ", "%20")]
    registry = settings.get(name.partition("/")[0] + ":registry") or ctx.attr.registry or settings.get("registry")
    addresses = [registry.rstrip("/") + in_registry] if registry and (not address or address.endswith(in_registry)) else []
    if not addresses and not address:
        fail("the lock file has no address for %s, and no registry is set. Set `registry` in .npmrc or in npm.lock(), or NPM_CONFIG_REGISTRY. `npm config get registry` prints the one that npm uses." % name)
    return addresses + [address] if address else addresses

def _tarball_repository_impl(ctx):
    name = ctx.attr.package
    if ctx.attr.address and not ctx.attr.address.startswith(("http://", "https://", "file:")):
        fail("%s comes from a git repository, which may need a build script, and none is run. Run `npm pack` in it, and depend on that tarball by `file:` or a URL." % name)
    if not ctx.attr.integrity:
        fail("the lock file has no integrity for %s, so a download could not be checked. Remove the package and install it again, from a registry or a tarball." % name)

    settings = read_settings(ctx, ctx.attr.npmrc)
    credentials = dict([authorize(address, settings) for address in _addresses(ctx, settings)])
    download = ctx.download(
        url = credentials.keys(),
        output = "package.tgz",
        integrity = max(ctx.attr.integrity.split(" "), key = len),  # the strongest
        auth = {url: auth for url, auth in credentials.items() if auth},
        allow_fail = True,
    )
    if not download.success:
        fail(("cannot download %s from %s; the warning above says why. Check the registry and its credentials in .npmrc. " +
              "If the checksum differs, the package is not the one that was locked.") % (name, " or ".join(credentials)))
    for patch in ctx.attr.patches:
        file = ctx.path(ctx.attr.project).get_child(patch)
        if not file.exists:
            fail("the patch %s does not exist. Restore it, or install again without it." % patch)
        ctx.file(file.basename, ctx.read(file, watch = "yes"), executable = False, legacy_utf8 = False)
    ctx.file("BUILD.bazel", build_file([target(
        "npm_tarball",
        name = "package",
        src = "package.tgz",
        package_name = name,
        patches = [patch.rpartition("/")[2] for patch in ctx.attr.patches],
        all_files = ctx.attr.all_files,
    )]))

tarball_repository = repository_rule(
    implementation = _tarball_repository_impl,
    attrs = {
        "package": attr.string(),
        "version": attr.string(),
        "address": attr.string(),
        "integrity": attr.string(),
        "registry": attr.string(),
        "all_files": attr.bool(),
        # Paths and not labels, which Bazel would watch: every package would be fetched again when the lock file changes.
        "project": attr.string(doc = "The lock file's folder, which `patches` and a file: address start from."),
        "npmrc": attr.string(),
        "patches": attr.string_list(),
    },
)
