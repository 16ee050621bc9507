"""Writes BUILD files. Every value goes through repr, so no text from a lock file can become code."""

_HEAD = """\
load(%r, "npm_dependency", "npm_instance", "npm_tarball")

package(default_visibility = ["//visibility:public"])

""" % str(Label(":rules.bzl"))

def target(kind, **attrs):
    """Returns the text of a target."""
    return "%s(\n%s)\n" % (kind, "".join(["    %s = %r,\n" % item for item in attrs.items()]))

def build_file(targets):
    """Returns the text of a file that holds the given targets."""
    return _HEAD + "\n".join(targets)
