"""The js_files rule."""

def _js_files_impl(ctx):
    return DefaultInfo(files = depset(ctx.files.srcs))

js_files = rule(
    implementation = _js_files_impl,
    doc = "Files for a target in another folder to list. It is a `filegroup` that Gazelle knows to be its own.",
    attrs = {"srcs": attr.label_list(doc = "The files.", allow_files = True)},
)
