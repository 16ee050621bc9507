"""The npm module extension."""

load("//rules/private:paths.bzl", "join")
load(":hub.bzl", "hub_files", "hub_repository")
load(":names.bzl", "safe_name")
load(":project.bzl", "read_lock")
load(":tarball_repository.bzl", "tarball_repository")

def _declare(ctx, tag):
    lock = read_lock(ctx, tag.file)
    project = ctx.path(tag.file).dirname
    tarballs, declared = {}, {}
    for folder, each in lock.instances.items():
        # Copies of one tarball share a repository, and so its objects.
        name = tag.name + "_" + safe_name(each.name + "@" + each.version, each.integrity, each.patches)
        tarballs[folder] = name
        if name not in declared:
            declared[name] = None
            tarball_repository(
                name = name,
                package = each.name,
                version = each.version,
                address = each.address,
                integrity = each.integrity,
                patches = each.patches,
                all_files = each.name in tag.all_files,
                registry = tag.registry,
                lock_file = join(tag.file.package, tag.file.name),
                project = str(project),
                npmrc = str(ctx.path(tag.npmrc) if tag.npmrc else project.get_child(".npmrc")),
            )
    hub_repository(name = tag.name, files = hub_files(tag, lock, tarballs))

def _npm_impl(ctx):
    owners = {}
    for module in ctx.modules:
        for tag in module.tags.lock:
            if tag.name in owners:
                fail("both %s and %s are to be @%s. Give one npm.lock() another name." % (owners[tag.name], tag.file, tag.name))
            owners[tag.name] = tag.file
            _declare(ctx, tag)

    # The lock file fixes everything, so MODULE.bazel.lock need not repeat it.
    return ctx.extension_metadata(reproducible = True)

_lock = tag_class(
    doc = "Makes a repository with a target for each dependency in a lock file.",
    attrs = {
        "file": attr.label(doc = "A `package-lock.json` (version 2 or 3) or a `pnpm-lock.yaml` (version 9).", mandatory = True),
        "name": attr.string(doc = "The repository's name, for `use_repo`. A module that others depend on should choose its own.", default = "npm"),
        "npmrc": attr.label(doc = "The project's `.npmrc`, if it is not beside the lock file."),
        "registry": attr.string(doc = "The registry's address. It overrides `registry` in `.npmrc` and the environment, but not a scope's."),
        "all_files": attr.string_list(doc = "Packages to compile whole, and not only as far as their `exports` reach."),
    },
)

npm = module_extension(
    implementation = _npm_impl,
    doc = "Fetches npm packages as a lock file describes them. It needs no Node.js, and runs no install script.",
    tag_classes = {"lock": _lock},
)
