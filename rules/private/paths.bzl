"""Arithmetic on paths."""

def join(*paths):
    """Joins relative paths, and removes their . and .. names.

    Args:
      *paths: Paths with slashes.

    Returns:
      The path, which is empty for the starting folder.
    """
    names = []
    for name in "/".join(paths).split("/"):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/".join(names)
