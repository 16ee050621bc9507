"""Reads a lock file together with the files around it."""

load("//rules/private:paths.bzl", "join")
load(":lock.bzl", "DEPENDENCY_FIELDS", "check_lock", "project")
load(":package_lock.bzl", "read_package_lock")
load(":pnpm_lock.bzl", "read_pnpm_lock")
load(":shape.bzl", "check_shape")
load(":text.bzl", "read_text")
load(":yaml.bzl", "parse_yaml")

def read_lock(ctx, label):
    """Returns the lock that lock.bzl describes, and fails if a package.json has moved on from it.

    Args:
      ctx: The module extension's context.
      label: The lock file.

    Returns:
      The lock.
    """
    file = ctx.path(label)
    shown = join(label.package, label.name)
    tool = {"json": "npm", "yaml": "pnpm", "yml": "pnpm"}.get(file.basename.rpartition(".")[2])

    def refuse(problem):
        fail("%s %s" % (shown, problem))

    def damaged(problem):
        refuse("%s. Restore it from version control, or delete it and run `%s install`." % (problem, tool))

    def miswritten(name, problem):
        fail("%s %s. Correct it." % (join(shown, "..", name), problem))

    def read(name):
        path = file.dirname.get_child(name)
        ctx.watch(path)  # also for its coming into being
        return read_text(ctx, path)

    def package_json(folder):
        name = join(folder, "package.json")
        text = read(name)
        fields = json.decode(text, default = None) if text != None else {}
        if type(fields) != "dict":
            miswritten(name, "is not valid JSON")
        check_shape(fields, {field: {"*": ""} for field in DEPENDENCY_FIELDS}, lambda problem: miswritten(name, problem))
        return fields

    def pnpm_patch_paths():
        name = "pnpm-workspace.yaml"
        document = parse_yaml(read(name) or "", lambda line: miswritten(name, "cannot be read at line %d" % line))
        check_shape(document, {"patchedDependencies": {"*": ""}}, lambda problem: miswritten(name, problem))
        return document.get("patchedDependencies", {})

    text = read(file.basename)
    if text == None:
        refuse("does not exist. Run `npm install --package-lock-only`, or `pnpm install --lockfile-only`.")
    patches = _patch_package_files(ctx, file.dirname, package_json(""))
    if not tool:
        refuse("is not a package-lock.json or a pnpm-lock.yaml. Run `npm install --package-lock-only` to make one, or `pnpm import` to convert a yarn.lock.")
    if tool == "pnpm" and patches:
        refuse("is pnpm's, but %s is patch-package's. Make the patch again with `pnpm patch`, and remove patch-package." % patches[0])
    lock = read_package_lock(text, refuse, damaged, patches) if tool == "npm" else read_pnpm_lock(text, refuse, damaged, pnpm_patch_paths)
    check_lock(lock, damaged)

    for folder, locked in ({"": project({}, {})} | lock.projects).items():
        fields = package_json(folder)
        difference = _difference(fields, locked.specifiers) if fields else None
        if difference:
            refuse("is out of date: %s %s. Run `%s install`." % (join(shown, "..", folder, "package.json"), difference, tool))
    return lock

def _patch_package_files(ctx, folder, root):
    if not any(["patch-package" in root.get(field, {}) for field in DEPENDENCY_FIELDS]):
        return []
    patches = folder.get_child("patches")
    ctx.watch(patches)
    return ["patches/" + file.basename for file in (patches.readdir(watch = "yes") if patches.is_dir else []) if file.basename.endswith(".patch")]

def _difference(fields, locked):
    """Says how a package.json differs from the specifiers that were locked, if it does."""
    wanted = {}
    for field in DEPENDENCY_FIELDS:
        for name, specifier in fields.get(field, {}).items():
            wanted.setdefault(name, []).append(specifier)

            # Settings can keep a peer or a link out of the lock file.
            if name not in locked and field != "peerDependencies" and not specifier.startswith("link:"):
                return "has gained %s" % name
    for name, specifier in locked.items():
        if name not in wanted:
            return "no longer has %s" % name
        if specifier != None and specifier not in wanted[name]:
            return "asks for another version of %s" % name
    return None
