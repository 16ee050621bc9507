"""Reads pnpm-lock.yaml, version 9."""

load("//rules/private:paths.bzl", "join")
load(":lock.bzl", "DEPENDENCY_FIELDS", "instance", "is_for_some_platforms", "project")
load(":names.bzl", "safe_name")
load(":shape.bzl", "check_shape")
load(":yaml.bzl", "parse_yaml")

_SHAPE = {
    "overrides": {},
    "patchedDependencies": {},
    "importers": {"*": {field: {"*": {"specifier": "", "version": ""}} for field in DEPENDENCY_FIELDS}},
    "packages": {"*": {"version": "", "resolution": {"integrity": "", "tarball": "", "directory": ""}}},
    "snapshots": {"*": {"dependencies": {"*": ""}, "optionalDependencies": {"*": ""}}},
}

def read_pnpm_lock(text, refuse, damaged, patch_paths):
    """Returns the lock that lock.bzl describes.

    Args:
      text: The file's text.
      refuse: Called with what is wrong with the file. It must fail.
      damaged: The same, for a fault that has no remedy of its own.
      patch_paths: Returns the patchedDependencies of pnpm-workspace.yaml.

    Returns:
      The lock.
    """
    document = parse_yaml(text, lambda line: refuse("cannot be read at line %d. If it has a merge conflict, run `pnpm install` to mend it." % line))
    if document.get("lockfileVersion") != "9.0":
        refuse("has lockfileVersion %s, and only 9.0 can be read. Run `pnpm install --lockfile-only` with pnpm 9 or later." % document.get("lockfileVersion"))
    check_shape(document, _SHAPE, damaged)
    packages, snapshots = document.get("packages", {}), document.get("snapshots", {})

    def package(key):
        return packages.get(key.partition("(")[0]) or refuse("does not describe %s. Run `pnpm install --fix-lockfile`." % _split(key)[0])

    folders = {key: _folder(key, package(key), snapshot) for key, snapshot in snapshots.items()}

    def find(references, start):
        deps = {}
        for name, reference in references.items():
            key = name + "@" + reference if name + "@" + reference in folders else reference  # an alias
            if reference.startswith("link:"):
                deps[name] = join(start, reference.removeprefix("link:"))
            elif key not in folders:
                refuse("has no snapshot of %s. Run `pnpm install --fix-lockfile`." % name)
            elif folders[key] != None:
                deps[name] = folders[key]
        return deps

    overridden = [_split(selector.rpartition(">")[2])[0] for selector in document.get("overrides", {})]
    projects = {}
    for folder, importer in document.get("importers", {}).items():
        entries = {name: entry for field in DEPENDENCY_FIELDS for name, entry in importer.get(field, {}).items()}
        projects[join(folder)] = project(
            specifiers = {name: None if name in overridden else entry.get("specifier") for name, entry in entries.items()},
            deps = find({name: entry.get("version", "") for name, entry in entries.items()}, folder),
        )

    patches = {}
    for selector, patch in document.get("patchedDependencies", {}).items():
        digest, path = (patch.get("hash"), patch.get("path")) if type(patch) == "dict" else (patch, patch_paths().get(selector))
        if type(patch) == "dict" and (type(digest) != "string" or type(path) != "string"):
            damaged("lacks the hash or the path of the patch of %s" % selector)
        patches[digest] = path or refuse("patches %s, but pnpm-workspace.yaml names no file for it. Run `pnpm install`." % selector)

    instances = {}
    for key, snapshot in snapshots.items():
        resolution = package(key).get("resolution", {})
        if folders[key] == None or "directory" in resolution:
            continue
        name, version = _split(key)
        own_patch = key.partition("(")[2].partition(")")[0].partition("patch_hash=")[2]
        instances[folders[key]] = instance(
            name = name,
            version = package(key).get("version", version),
            address = "git:" if "commit" in resolution else resolution.get("tarball", ""),
            integrity = resolution.get("integrity", ""),
            deps = find(snapshot.get("dependencies", {}) | snapshot.get("optionalDependencies", {}), ""),
            patches = [patches.get(own_patch) or refuse("lacks the patch of %s. Run `pnpm install`." % name)] if own_patch else [],
        )
    return struct(projects = projects, instances = instances)

def _split(key):
    """Splits @scope/name@1.2.3(peer@4.5.6) into its name and version."""
    name, _, version = key[1:].partition("(")[0].partition("@")
    return key[:1] + name, version

def _folder(key, package, snapshot):
    """Returns where a snapshot stands, or None if it is left out."""
    if snapshot.get("optional") == "true" and is_for_some_platforms(package):
        return None
    if "directory" in package.get("resolution", {}):
        return join(package["resolution"]["directory"])
    name, version = _split(key)
    plain = "%s@%s" % (name, package.get("version", version))
    return "node_modules/.pnpm/%s/node_modules/%s" % (plain.replace("/", "+") if key == plain else safe_name(plain, key), name)
