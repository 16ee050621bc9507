"""Reads npm's package-lock.json, versions 2 and 3."""

load(":lock.bzl", "DEPENDENCY_FIELDS", "instance", "is_for_some_platforms", "project")
load(":shape.bzl", "check_shape")

_SHAPE = {"packages": {"*": {"name": "", "version": "", "resolved": "", "integrity": ""} | {field: {} for field in DEPENDENCY_FIELDS}}}

def read_package_lock(text, refuse, damaged, patches):
    """Returns the lock that lock.bzl describes.

    Args:
      text: The file's text.
      refuse: Called with what is wrong with the file. It must fail.
      damaged: The same, for a fault that has no remedy of its own.
      patches: The paths of patch-package's files.

    Returns:
      The lock.
    """
    document = json.decode(text, default = None)
    if type(document) != "dict":
        refuse("is not valid JSON. If it has a merge conflict, run `npm install` to mend it.")
    if document.get("lockfileVersion") not in (2, 3):
        refuse("has lockfileVersion %r, and only 2 and 3 can be read. Run `npm install --package-lock-only --lockfile-version=3`." % document.get("lockfileVersion"))

    check_shape(document, _SHAPE, damaged)
    entries = document.get("packages", {})
    patches_by_folder = _patches_by_folder(patches)
    projects, instances = {}, {}
    for folder, entry in entries.items():
        if entry.get("link") or entry.get("extraneous") or _left_out(entries, folder):
            continue
        specifiers = {name: spec for field in DEPENDENCY_FIELDS for name, spec in entry.get(field, {}).items()}
        found = {name: _find(entries, folder, name) for name in sorted(specifiers)}
        deps = {name: where for name, where in found.items() if where != None}
        _, installed, name = ("/" + folder).rpartition("/node_modules/")
        if not installed:
            projects[folder] = project(specifiers, deps)
            continue
        instances[folder] = instance(
            name = entry.get("name", name),
            version = entry.get("version", ""),
            address = entry.get("resolved", ""),
            integrity = entry.get("integrity", ""),
            deps = deps,
            patches = patches_by_folder.pop(folder, []),
        )
    for folder, unused in patches_by_folder.items():
        if folder not in entries:
            refuse("installs nothing at %s, which %s is for. Delete the patch, or install the package." % (folder, unused[0]))
    return struct(projects = projects, instances = instances)

def _left_out(entries, folder):
    entry = entries[folder]

    # A bundled package is in the tarball of the one around it. The root project has no tarball.
    outermost = "node_modules/" + folder.partition("node_modules/")[2].partition("/node_modules/")[0]
    if entry.get("inBundle") and not entry.get("integrity") and folder != outermost:
        return True
    return entry.get("optional") and is_for_some_platforms(entry)

def _find(entries, folder, name):
    """Returns the folder in which Node would find a package, or None."""
    above = folder.split("/") if folder else []
    for depth in range(len(above), -1, -1):
        candidate = "/".join(above[:depth] + ["node_modules", name])
        if candidate in entries:
            if entries[candidate].get("link"):
                return entries[candidate].get("resolved")
            return None if _left_out(entries, candidate) else candidate
    return None

def _patches_by_folder(patches):
    """patch-package names a file like outer++@scope+inner+1.2.3.patch."""
    by_folder = {}
    for patch in sorted(patches):
        packages = [part.split("+") for part in patch.rpartition("/")[2].split("++")]
        names = ["/".join(words[:2 if words[0].startswith("@") else 1]) for words in packages]
        by_folder.setdefault("node_modules/" + "/node_modules/".join(names), []).append(patch)
    return by_folder
