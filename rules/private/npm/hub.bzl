"""The repository that BUILD files name, such as @npm.

Its root package has an npm_instance for each node of the lock file. Those depend on no other
instance, since Bazel allows no cycle. Each public target lists all the instances that it can reach.
"""

load("//rules/private:paths.bzl", "join")
load(":build_file.bzl", "build_file", "target")
load(":names.bzl", "fits_label", "safe_name")

def hub_files(tag, lock, tarballs):
    """Returns the text of the repository's BUILD files, by path.

    Args:
      tag: The npm.lock tag.
      lock: What read_lock returned.
      tarballs: The name of each instance's tarball repository, by its folder.

    Returns:
      A dict.
    """
    package = join(tag.file.package, tag.file.name, "..")
    root = join(tag.file.workspace_root, package)
    names = {folder: safe_name(folder) for folder in lock.instances}
    packages = {"": {}}
    for folder, instance in lock.instances.items():
        packages[""][names[folder]] = target(
            "npm_instance",
            name = names[folder],
            tarball = "@%s//:package" % tarballs[folder],
            mount = join(root, folder),
            packages = {name: join(root, where) for name, where in instance.deps.items()},
        )

    def offer(in_package, as_name, name, folder):
        if folder in lock.instances:
            text = target(
                "npm_dependency",
                name = as_name,
                known_as = "@%s//%s" % (tag.name, name if in_package == name else in_package + ":" + as_name),
                package_name = name,
                folder = join(root, folder),
                instances = ["//:" + names[each] for each in _reachable(lock.instances, folder)],
            )
        elif not fits_label(join(package, folder, "js")):
            return  # It has no label, as when it is outside the Bazel workspace.
        else:
            text = target("alias", name = as_name, actual = "@@%s//%s:js" % (tag.file.repo_name, join(package, folder)))
        packages.setdefault(in_package, {})[as_name] = text

    for name, folder in _unambiguous(lock.projects).items():
        offer(name, name.rpartition("/")[2], name, folder)
    for member, project in lock.projects.items():
        if fits_label(member):
            for name, folder in project.deps.items():
                offer(member, name, name, folder)
    return {join(name, "BUILD.bazel"): build_file(targets.values()) for name, targets in packages.items()}

def _unambiguous(projects):
    """Returns the root's dependencies, and those on which all the workspace packages agree."""
    choices = {}
    for project in projects.values():
        for name, folder in project.deps.items():
            choices.setdefault(name, {})[folder] = None
    agreed = {name: folders.keys()[0] for name, folders in choices.items() if len(folders) == 1}
    return agreed | (projects[""].deps if "" in projects else {})

def _reachable(instances, start):
    """Returns an instance's folder, and then those of all that it depends on."""
    order, seen = [start], {start: None}
    for i in range(len(instances)):
        if i == len(order):
            break
        for folder in instances[order[i]].deps.values():
            if folder in instances and folder not in seen:
                seen[folder] = None
                order.append(folder)
    return order

def _hub_repository_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = False, legacy_utf8 = False)

hub_repository = repository_rule(implementation = _hub_repository_impl, attrs = {"files": attr.string_dict()})
