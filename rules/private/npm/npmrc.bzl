"""Finds a package's registry, and the credentials for it, as npm does.

Nothing here is recorded by Bazel: neither the files nor the variables are watched. That keeps
tokens out of its marker and lock files, and is safe, since a package's integrity fixes its bytes.
"""

load(":text.bzl", "read_text")

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_DIGITS = "0123456789"
_HOST = _LETTERS + _DIGITS + ".-_"
BASE64 = _LETTERS + _DIGITS + "+/"

def read_settings(ctx, project_npmrc):
    """Returns npm's settings: the user's file, then the project's, then the environment.

    Args:
      ctx: A repository rule's context.
      project_npmrc: The path of the project's file, which need not exist.

    Returns:
      A dict.
    """
    environ = ctx.os.environ
    from_environment = {
        name[len("npm_config_"):].lower(): value
        for name, value in environ.items()
        if name.lower().startswith("npm_config_") and value
    }
    home = environ.get("HOME") or environ.get("USERPROFILE")
    settings = {}
    for file in [from_environment.get("userconfig") or home and home + "/.npmrc", project_npmrc]:
        for line in (file and read_text(ctx, ctx.path(file), watch = "no") or "").split("\n"):
            key, equals, value = line.strip().partition("=")
            if equals and not key.startswith(("#", ";")):
                settings[_expand(key.strip(), environ)] = _expand(_unquote(value.strip()), environ)
    return settings | from_environment

def _unquote(value):
    if value.startswith(("'", '"')) and value.endswith(value[0]):
        return value[1:-1]
    return value.partition(";")[0].partition("#")[0].strip()

def _expand(text, environ):
    pieces = text.split("${")
    for i in range(1, len(pieces)):
        name, _, rest = pieces[i].partition("}")
        pieces[i] = environ.get(name.removesuffix("?"), "") + rest
    return "".join(pieces)

def is_url(text):
    """Reports whether Bazel can download from an address.

    Args:
      text: The address, perhaps with a user and a password in it.

    Returns:
      A bool.
    """
    scheme, _, rest = text.partition("://")
    host = rest.partition("/")[0].rpartition("@")[2]
    if host.startswith("["):  # IPv6
        host = "host" + host.partition("]")[2]
    name, _, port = host.partition(":")
    return scheme == "file" or scheme in ("http", "https") and name != "" and not name.lstrip(_HOST) and not port.lstrip(_DIGITS)

def authorize(url, settings):
    """Separates a URL from its credentials.

    Args:
      url: An address, perhaps with a user and a password in it.
      settings: What read_settings returned.

    Returns:
      The address without them, and its entry for the `auth` of a download, or None.
    """
    scheme, _, rest = url.partition("://")
    authority, slash, path = rest.partition("/")
    user, _, host = authority.rpartition("@")
    url = scheme + "://" + host + slash + path
    if user:
        login, _, password = user.partition(":")
        return url, {"type": "basic", "login": login, "password": password}

    # Credentials belong to a host and a path, and go to no other.
    names = (host + slash + path).split("/")
    for depth in range(len(names), 0, -1):
        for end in ("/:", ":"):
            prefix = "//" + "/".join(names[:depth]) + end
            for key, kind in [("_authToken", "Bearer"), ("_auth", "Basic")]:
                if settings.get(prefix + key):
                    return url, {"type": "pattern", "pattern": kind + " <password>", "password": settings[prefix + key]}
            if settings.get(prefix + "username") and settings.get(prefix + "_password"):
                return url, {"type": "basic", "login": settings[prefix + "username"], "password": _from_base64(settings[prefix + "_password"])}
    return url, None

def _from_base64(text):
    escapes, bits, count = [], 0, 0
    for digit in text.rstrip("=").elems():
        bits, count = (bits << 6 | max(BASE64.find(digit), 0)) & 0xffff, count + 6
        if count >= 8:
            count -= 8
            escapes.append("\\u" + ("%x" % (0x10000 | bits >> count & 0xff))[1:])
    return json.decode('"%s"' % "".join(escapes))
