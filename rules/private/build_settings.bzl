"""The kinds of build setting that //rules declares. Skylib's would cost every user a dependency."""

SettingInfo = provider("The value of a build setting.", fields = ["value"])

def _setting_impl(ctx):
    return SettingInfo(value = ctx.build_setting_value)

bool_flag = rule(implementation = _setting_impl, build_setting = config.bool(flag = True))
string_list_setting = rule(implementation = _setting_impl, build_setting = config.string_list())

def _condition_impl(ctx):
    return SettingInfo(value = ctx.attr.value)

# Starlark can read --stamp only through a select().
condition = rule(implementation = _condition_impl, attrs = {"value": attr.bool()})
