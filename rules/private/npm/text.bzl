"""Reads the files of a JavaScript project, and makes Bazel's names out of npm's."""

_BYTE_ORDER_MARK = "\357\273\277"

def read_text(ctx, path, watch = "auto"):
    """Returns a file's text with plain line ends, or None if there is no such file."""
    if not path.exists:
        return None
    return ctx.read(path, watch = watch).removeprefix(_BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")

def safe_name(*parts):
    """Returns a name for a repository or a target: the first part made legal, and a hash of them all."""
    readable = "".join([c if c.isalnum() or c in ".-" else "_" for c in parts[0].lstrip("@").elems()])
    return "%s_%x" % (readable[-60:], hash(repr(parts)) & 0xffffffff)
