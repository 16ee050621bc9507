"""What targets tell those that depend on them."""

JsldInfo = provider(
    "JavaScript that a bundle can link.",
    fields = {
        "manifests": "depset of File: the manifest of this target and of all that it depends on.",
        "objects": "depset of File: the objects that those manifests name.",
        "installed": "depset of (string, File): where each package from a lock file stands, and its unpacked folder.",
        "srcs": "list of File: this target's own sources.",
        "transitive_srcs": "depset of File: the sources, type declarations included, of this target and of all that it depends on.",
    },
)

TsconfigInfo = provider(
    "A tsconfig file that extends others. DefaultInfo holds them all.",
    fields = {"file": "File: the one to start from."},
)

def jsld_info(manifests, objects, srcs, infos, installed = []):
    """Returns the JsldInfo of a target with the given files, and the JsldInfo of its dependencies."""
    return JsldInfo(
        manifests = depset(manifests, transitive = [info.manifests for info in infos], order = "postorder"),
        objects = depset(objects, transitive = [info.objects for info in infos]),
        installed = depset(installed, transitive = [info.installed for info in infos]),
        srcs = srcs,
        transitive_srcs = depset(srcs, transitive = [info.transitive_srcs for info in infos]),
    )
