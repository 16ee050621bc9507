"""The transitions that carry a bundle's profile to its libraries, and no further."""

load(":flags.bzl", "flag", "option_flags")
load(":options.bzl", "PROFILE_OPTIONS")

_PROFILE = str(Label("//rules:profile"))
_PLATFORMS = "//command_line_option:platforms"
_HOST_PLATFORM = "//command_line_option:host_platform"
_HOT = flag("hot", "true")

def _with_node_env(attrs):
    """Returns `define` as options.Bundle.CompileProfile completes it. A compile is not told the platform."""
    given = [name for each in (attrs.define, attrs.link_define) if type(each) == "dict" for name in each]
    if attrs.platform != "browser" or type(attrs.define) != "dict" or any([name in given for name in ("process", "process.env", "process.env.NODE_ENV")]):
        return attrs.define
    return attrs.define | {"process.env.NODE_ENV": '"production"' if attrs.minify else '"development"'}

def _with_profile_impl(settings, attrs):
    profile = option_flags(attrs, [name for name in PROFILE_OPTIONS if name not in ("define", "sourcemap")])
    profile += option_flags(struct(define = _with_node_env(attrs)), ["define"])

    # Objects are the same wherever the maps go.
    if attrs.sourcemap != "none":
        profile.append(flag("sourcemap", "linked"))
    if _HOT in settings[_PROFILE]:
        profile.append(_HOT)

    # JavaScript is the same for every target platform. With one value here, a bundle that several
    # cross-compiled binaries embed is built once, and the rules that generate its sources see the host.
    return {_PROFILE: profile, _PLATFORMS: [settings[_HOST_PLATFORM]]}

with_profile = transition(
    implementation = _with_profile_impl,
    inputs = [_HOST_PLATFORM, _PROFILE],
    outputs = [_PROFILE, _PLATFORMS],
)

def _for_development_impl(settings, _attrs):
    return {_PROFILE: [_HOT], _PLATFORMS: [settings[_HOST_PLATFORM]]}

# A bundle that this leads to adds its own profile.
for_development = transition(
    implementation = _for_development_impl,
    inputs = [_HOST_PLATFORM],
    outputs = [_PROFILE, _PLATFORMS],
)

def _without_profile_impl(_settings, _attrs):
    return {_PROFILE: []}

without_profile = transition(implementation = _without_profile_impl, inputs = [], outputs = [_PROFILE])
