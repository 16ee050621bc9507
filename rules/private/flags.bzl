"""Turns attributes into jsld's flags."""

load(":options.bzl", "DEFAULTS")

def option_flags(attrs, names):
    """Returns the flags that set some options, where they differ from their defaults.

    Args:
      attrs: A rule's attributes.
      names: The names of the options.

    Returns:
      A list of strings. Equal options give equal lists, whatever the order of a dict's keys.
    """
    flags = []
    for name in names:
        value = getattr(attrs, name)
        if type(value) == "select":
            fail("this Bazel cannot resolve the select() in %s before it configures the bundle. Use a plain value." % name)
        if value == DEFAULTS[name] if name in DEFAULTS else not value:
            continue
        if type(value) == "dict":
            values = ["%s=%s" % item for item in sorted(value.items())]
        elif type(value) == "list":
            values = value
        else:
            values = [str(value)]
        flags += [flag(name.replace("_", "-"), each) for each in values]
    return flags

def flag(name, value):
    """Returns a flag with any text as its value. As JSON, it takes one line of a flag file."""
    return json.encode("--%s=%s" % (name, value))

def display_label(label):
    """Returns a label as a user writes it."""
    return str(label) if label.repo_name else "//%s:%s" % (label.package, label.name)
