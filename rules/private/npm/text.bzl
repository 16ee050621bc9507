"""Reads the files of a JavaScript project."""

_BYTE_ORDER_MARK = "\357\273\277"

def read_text(ctx, path, watch = "auto"):
    """Returns a file's text with plain line ends, or None if there is no such file."""
    if not path.exists:
        return None
    return ctx.read(path, watch = watch).removeprefix(_BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")
