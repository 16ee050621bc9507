"""Says which of npm's names Bazel can take, and makes legal ones out of the others."""

def is_printable(text):
    """Reports whether text has no control character. Bazel cannot read one back from a BUILD file that it wrote."""
    return min((text + " ").elems()) == " " and "\177" not in text

def fits_label(path):
    """Reports whether a path can be the package or the name in a label."""
    return is_printable(path) and ":" not in path and "\\" not in path and all([name.strip(".") for name in path.split("/")])

def is_package_name(name):
    """Reports whether a name has the form `name` or `@scope/name`."""
    return fits_label(name) and name.count("/") == (1 if name.startswith("@") else 0)

def safe_name(*parts):
    """Returns a name for a repository or a target: the first part made legal, and a hash of them all."""
    readable = "".join([c if c.isalnum() or c in ".-" else "_" for c in parts[0].lstrip("@").elems()])
    return "%s_%x" % (readable[-60:], hash(repr(parts)) & 0xffffffff)
