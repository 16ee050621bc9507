"""The repository of one version of one package. Bazel fetches it when a build first needs it."""

load(":build_file.bzl", "build_file", "target")
load(":names.bzl", "fits_label")
load(":npmrc.bzl", "BASE64", "authorize", "is_url", "read_settings")

# The length of each kind of digest in Base64, and its padding. The strongest comes first.
_DIGESTS = {"sha512": (86, "=="), "sha384": (64, ""), "sha256": (43, "="), "sha1": (27, "=")}

def _refuse(ctx, problem):
    fail("%s %s" % (ctx.attr.lock_file, problem))

def _integrity(ctx):
    """Returns the strongest of the package's digests."""
    for algorithm, (length, padding) in _DIGESTS.items():
        for given in ctx.attr.integrity.split(" "):
            digits = given.removeprefix(algorithm + "-").rstrip("=")
            if given.startswith(algorithm + "-") and len(digits) == length and not digits.lstrip(BASE64):
                return algorithm + "-" + digits + padding
    return _refuse(ctx, "has no valid integrity for %s, so a download could not be checked. Remove the package and install it again, from a registry or a tarball." % ctx.attr.package)

def _addresses(ctx, settings):
    """Returns where to look: in the configured registry, and then where the lock file found it."""
    name, address = ctx.attr.package, ctx.attr.address
    in_registry = "/%s/-/%s-%s.tgz" % (name, name.rpartition("/")[2], ctx.attr.version)
    if address.startswith("file:"):
        return ["file:///" + str(ctx.path(ctx.attr.project).get_child(address.removeprefix("file:"))).lstrip("/").replace("%", "%25").replace(" ", "%20")]
    if address and not address.startswith(("http://", "https://")):
        _refuse(ctx, ("says that %s comes from a git repository, which may need a build script, and none is run. " +
                      "Run `npm pack` in it, and depend on that tarball by `file:` or a URL.") % name)
    if address and not is_url(address):
        _refuse(ctx, "has an address for %s that is not a URL. Remove the package and install it again." % name)
    registry = settings.get(name.partition("/")[0] + ":registry") or ctx.attr.registry or settings.get("registry")
    addresses = [registry.rstrip("/") + in_registry] if registry and (not address or address.endswith(in_registry)) else []
    if addresses and not is_url(registry):
        fail("the registry of %s is not a URL. Correct it in .npmrc, in npm.lock() or in NPM_CONFIG_REGISTRY." % name)
    if not addresses and not address:
        _refuse(ctx, "has no address for %s, and no registry is set. Set `registry` in .npmrc or in npm.lock(), or NPM_CONFIG_REGISTRY. `npm config get registry` prints the one that npm uses." % name)
    return addresses + [address] if address else addresses

def _copy_patch(ctx, patch):
    """Returns the label of the copy. It is in a folder, since the name of a scoped package's patch starts with @."""
    copy = "patches/" + patch.rpartition("/")[2]
    if not fits_label(copy):
        _refuse(ctx, "needs the patch %r, whose name cannot be in a label. Rename it, and install again." % patch)
    file = ctx.path(ctx.attr.project).get_child(patch)
    if not file.exists or file.is_dir:
        _refuse(ctx, "needs the patch %s, which does not exist. Restore it, or install again without it." % patch)
    ctx.file(copy, ctx.read(file, watch = "yes"), executable = False, legacy_utf8 = False)
    return copy

def _tarball_repository_impl(ctx):
    name = ctx.attr.package
    settings = read_settings(ctx, ctx.attr.npmrc)
    credentials = dict([authorize(address, settings) for address in _addresses(ctx, settings)])
    download = ctx.download(
        url = credentials.keys(),
        output = "package.tgz",
        integrity = _integrity(ctx),
        auth = {url: auth for url, auth in credentials.items() if auth},
        allow_fail = True,
    )
    if not download.success:
        fail(("cannot download %s from %s; the warning above says why. Check the registry and its credentials in .npmrc. " +
              "If the checksum differs, the package is not the one that was locked.") % (name, " or ".join(credentials)))
    ctx.file("BUILD.bazel", build_file([target(
        "npm_tarball",
        name = "package",
        src = "package.tgz",
        package_name = name,
        patches = [_copy_patch(ctx, patch) for patch in ctx.attr.patches],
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
        "lock_file": attr.string(doc = "How messages name the lock file."),
        # Paths and not labels, which Bazel would watch: every package would be fetched again when the lock file changes.
        "project": attr.string(doc = "The lock file's folder, which `patches` and a file: address start from."),
        "npmrc": attr.string(),
        "patches": attr.string_list(),
    },
)
