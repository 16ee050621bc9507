"""Reads a lock file together with the files around it."""

load("//rules/private:paths.bzl", "join")
load(":lock.bzl", "DEPENDENCY_FIELDS")
load(":package_lock.bzl", "read_package_lock")
load(":pnpm_lock.bzl", "read_pnpm_lock")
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

    def refuse(problem):
        fail("%s %s" % (shown, problem))

    def read(name):
        path = file.dirname.get_child(name)
        ctx.watch(path)  # also for its coming into being
        return read_text(ctx, path)

    def package_json(folder):
        name = join(folder, "package.json")
        text = read(name)
        fields = json.decode(text, default = None) if text != None else {}
        if type(fields) != "dict":
            fail("%s is not valid JSON. Correct it." % join(shown, "..", name))
        return fields

    def pnpm_patch_paths():
        bad_line = lambda line: fail("%s cannot be read at line %d." % (join(shown, "../pnpm-workspace.yaml"), line))
        return parse_yaml(read("pnpm-workspace.yaml") or "", bad_line).get("patchedDependencies", {})

    text = read(file.basename)
    if text == None:
        refuse("does not exist. Run `npm install --package-lock-only`, or `pnpm install --lockfile-only`.")
    patches = _patch_package_files(ctx, file.dirname, package_json(""))
    tool = {"json": "npm", "yaml": "pnpm", "yml": "pnpm"}.get(file.basename.rpartition(".")[2])
    if not tool:
        refuse("is not a package-lock.json or a pnpm-lock.yaml. Run `npm install --package-lock-only` to make one, or `pnpm import` to convert a yarn.lock.")
    if tool == "pnpm" and patches:
        refuse("is pnpm's, but %s is patch-package's. Make the patch again with `pnpm patch`, and remove patch-package." % patches[0])
    lock = read_package_lock(text, refuse, patches) if tool == "npm" else read_pnpm_lock(text, refuse, pnpm_patch_paths)

    for folder, locked in lock.projects.items():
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
