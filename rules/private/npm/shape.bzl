"""Checks the types in a parsed file, so that its reader need not."""

_KINDS = {"dict": "a mapping", "string": "text"}

# Starlark has no recursion and no `while`. No example is deeper than this.
_MAX_DEPTH = 8

def check_shape(document, example, damaged):
    """Checks that each value in a document has the type of the one at its place in an example.

    Args:
      document: Nested dicts.
      example: Nested dicts and strings. The key "*" stands for any key. A key may be absent from either.
      damaged: Called with what is wrong. It must fail.
    """
    level = [((), document, example)]
    for _ in range(_MAX_DEPTH):
        below = []
        for keys, value, expected in level:
            if type(value) != type(expected):
                damaged("has a value that is not %s at %s" % (_KINDS[type(expected)], " > ".join([key or '""' for key in keys])))
            if expected:
                for key, member in value.items():
                    inner = expected.get(key, expected.get("*"))
                    if inner != None:
                        below.append((keys + (key,), member, inner))
        level = below
