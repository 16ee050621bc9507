"""What a lock file of either kind is read into.

A lock is a struct of two dicts, both by folder, relative to the lock file's own:

  projects   the root and each workspace package, as `project` returns them
  instances  each installed copy of a package, as `instance` returns them

Their `deps` give a folder for each name. One that is not an instance's is in the source tree.
"""

load("//rules/private:paths.bzl", "join")
load(":names.bzl", "is_package_name", "is_printable")

DEPENDENCY_FIELDS = ["peerDependencies", "dependencies", "optionalDependencies", "devDependencies"]

def project(specifiers, deps):
    """Returns a project. `specifiers` are the ranges that were locked, by name. None matches any."""
    return struct(specifiers = specifiers, deps = deps)

def instance(name, version, address, integrity, deps, patches = []):
    """Returns an instance. `address` is where its tarball came from, or nothing for the registry."""
    return struct(name = name, version = version, address = address, integrity = integrity, deps = deps, patches = patches)

def check_lock(lock, damaged):
    """Checks the names and folders that become labels, paths and the text of BUILD files.

    Args:
      lock: The lock.
      damaged: Called with what is wrong. It must fail.
    """
    names, folders = {each.name: None for each in lock.instances.values()}, {}
    for folder, each in lock.projects.items() + lock.instances.items():
        if folder != join(folder):
            damaged("has %r for a folder" % folder)
        names.update(each.deps)
        folders.update({where: None for where in [folder] + each.deps.values()})
    for name in names:
        if not is_package_name(name):
            damaged("has %r for a package's name" % name)
    for folder in folders:
        if not is_printable(folder):
            damaged("has %r for a folder" % folder)

def is_for_some_platforms(entry):
    """Reports whether a package says where it runs, as native programs do.

    An optional one is left out, so that a bundle is the same whichever machine builds it.
    """
    return "os" in entry or "cpu" in entry
